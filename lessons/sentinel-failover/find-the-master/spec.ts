import type { Call, Spec, TrialLab } from 'keydojo/spec';

const SENTINEL_PORTS = [7004, 7005, 7006];
const RECOVERY_MS = 15_000;
const DEADLINE_MS = 3000;

async function expectServed(lab: TrialLab, mistake: string, call: Call): Promise<Call> {
  await lab.until(() => call.state !== 'planned' && call.state !== 'running', DEADLINE_MS);
  if (call.state === 'returned') return call;
  const threw = call.state === 'threw';
  return lab.fail({
    mistake,
    expected: { en: 'an answer within 3 s', ko: '3초 안에 응답' },
    found: threw ? { en: 'an error', ko: '오류' } : { en: 'still waiting', ko: '계속 대기' },
    consequence: {
      en: `${call.name} ${threw ? 'failed' : 'was still waiting after 3 s'}, although ${lab.masterPort()} was a working master`,
      ko: `마스터 ${lab.masterPort()}번이 정상인데도 ${call.name} 호출이 ${threw ? '실패했습니다' : '3초 안에 끝나지 않았습니다'}.`,
    },
    calls: [call],
  });
}

async function expectCart(lab: TrialLab, mistake: string, userId: string, cart: string): Promise<void> {
  const load = await expectServed(lab, mistake, lab.start('B', 'loadCart', [userId], { mayThrow: true }));
  lab.expect(load, cart, { mistake: 'wrong-cart' });
}

/** A saves a cart, and B reads it. */
async function shop(lab: TrialLab, mistake: string, userId: string): Promise<string> {
  const cart = `item-${lab.random.hex(4)}`;
  await expectServed(lab, mistake, lab.start('A', 'saveCart', [userId, cart], { mayThrow: true }));
  await expectCart(lab, mistake, userId, cart);
  return cart;
}

async function shopAcross(lab: TrialLab, fault: string, mistake: string): Promise<void> {
  const earlier = await shop(lab, 'no-master', '1');
  await lab.sleep(100);
  await lab.enter(`${fault} ${lab.masterPort()}`);
  // A client that relies on a timeout notices a silent master only while it has something to say.
  lab.start('A', 'loadCart', ['1'], { mayThrow: true });
  lab.start('B', 'loadCart', ['1'], { mayThrow: true });
  await lab.sleep(RECOVERY_MS);
  lab.note({
    en: `The Sentinels have made ${lab.masterPort()} the master`,
    ko: `Sentinel이 ${lab.masterPort()}번을 마스터로 승격했습니다`,
  });
  await shop(lab, mistake, '2');
  await expectCart(lab, mistake, '1', earlier);
}

export const spec: Spec = {
  exports: ['saveCart', 'loadCart'],
  trials: [
    { check: 'killed', run: (lab) => shopAcross(lab, ':kill', 'old-address') },
    {
      check: 'sentinel-down',
      async run(lab) {
        for (const port of SENTINEL_PORTS) {
          await lab.enter(`:kill ${port}`);
          await lab.restart('A');
          await lab.restart('B');
          await shop(lab, 'one-sentinel', `${port}`);
          await lab.enter(`:restart ${port}`);
        }
      },
    },
    { check: 'frozen', run: (lab) => shopAcross(lab, ':freeze', 'silent-master') },
  ],
};
