import type { Call, Spec, TrialLab } from 'keydojo/spec';

const MAX_WAIT_MS = 3;
const PATIENCE_MS = 60_000;

async function addCoupons(lab: TrialLab, count: number): Promise<string[]> {
  const names = Array.from({ length: count }, () => `coupon:${lab.random.hex(8)}`);
  await lab.redis('MSET', ...names.flatMap((name) => [name, 10]));
  return names;
}

async function pingMs(lab: TrialLab): Promise<number> {
  const sentMs = lab.nowMs;
  await lab.redis('PING');
  return lab.nowMs - sentMs;
}

/** Calls the function while another client keeps pinging. `meanwhile` runs once its walk has begun. */
async function listBesideOthers(lab: TrialLab, meanwhile?: () => Promise<unknown>): Promise<Call> {
  const usualMs = await pingMs(lab);
  const call = lab.start('A', 'listCoupons', []);
  let pending = meanwhile;
  while (['planned', 'running'].includes(call.state) && lab.nowMs - call.startMs < PATIENCE_MS) {
    const waitedMs = (await pingMs(lab)) - usualMs;
    if (waitedMs > MAX_WAIT_MS) {
      const waited = waitedMs.toFixed(1);
      lab.fail({
        mistake: 'stall',
        expected: `≤ ${MAX_WAIT_MS} ms`,
        found: `${waited} ms`,
        consequence: {
          en: `another client's PING waited ${waited} ms for its turn`,
          ko: `다른 클라이언트의 PING이 차례를 ${waited}ms 동안 기다렸습니다.`,
        },
      });
    }
    if (pending && lab.commands.some(({ name }) => name === 'SCAN')) {
      await pending();
      pending = undefined;
    }
  }
  await lab.finish([call], 1);
  return call;
}

function expectCoupons(lab: TrialLab, call: Call, coupons: readonly string[]): void {
  const listed: unknown[] = Array.isArray(call.value) ? call.value : [];
  const failure = {
    expected: { en: `${coupons.length} coupons, each once`, ko: `쿠폰 ${coupons.length}개, 한 번씩` },
    found: JSON.stringify(call.value).slice(0, 160),
    calls: [call],
  };
  if (!Array.isArray(call.value) || listed.some((name) => !coupons.includes(name as string)))
    lab.fail({ ...failure, mistake: 'wrong-list' });
  const missing = coupons.find((name) => !listed.includes(name));
  if (missing !== undefined) {
    const consequence = { en: `${missing} is not listed`, ko: `${missing} 키가 목록에 없습니다.` };
    lab.fail({ ...failure, mistake: 'missing', consequence });
  }
  const twice = listed.find((name, index) => listed.indexOf(name) !== index);
  if (twice !== undefined) {
    const consequence = { en: `${twice} is listed twice`, ko: `${twice} 키가 목록에 두 번 나옵니다.` };
    lab.fail({ ...failure, mistake: 'duplicate', consequence });
  }
}

export const spec: Spec = {
  exports: ['listCoupons'],
  trials: [
    {
      check: 'complete',
      async run(lab) {
        await lab.redis('MSET', 'coupons', 1, 'used:coupon:1', 1);
        const coupons = ['coupon:welcome', ...(await addCoupons(lab, 3))];
        expectCoupons(lab, await listBesideOthers(lab), coupons);
      },
    },
    {
      check: 'changing',
      async run(lab) {
        const coupons = await addCoupons(lab, 3);
        const logOut = (): Promise<unknown> => {
          lab.note({ en: 'Three sessions are deleted', ko: '세션 세 개가 삭제됩니다' });
          return lab.redis('DEL', 'session:1', 'session:2', 'session:3');
        };
        expectCoupons(lab, await listBesideOthers(lab, logOut), ['coupon:welcome', ...coupons]);
        lab.note({ en: 'One coupon is deleted, and one added', ko: '쿠폰 하나가 삭제되고 하나가 추가됩니다' });
        await lab.redis('DEL', 'coupon:welcome');
        coupons.push(...(await addCoupons(lab, 1)));
        expectCoupons(lab, await listBesideOthers(lab), coupons);
      },
    },
  ],
};
