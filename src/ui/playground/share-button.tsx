import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { ENGINE_VERSION } from '../../lab/scenario.ts';
import { Dialog } from '../common/dialog.tsx';
import { useLoaded } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { causeOf } from '../common/refusal.ts';
import { useCopy } from '../common/use-copy.ts';
import { say, t } from '../preferences.ts';
import { encodeShared } from '../storage/share-link.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

export function ShareButton({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button small primary" onClick={() => setOpen(true)}>
        {t('Share', '공유')}
      </button>
      {open && (
        <Dialog title={t('Share this lab', '실습 공유')} onClose={() => setOpen(false)}>
          <ShareLink lab={lab} />
        </Dialog>
      )}
    </>
  );
}

function ShareLink({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const { value: link = '', error } = useLoaded(async () => {
    const { seed, epochMs, timeZone, topology } = lab.scenario;
    const payload = await encodeShared({
      engineVersion: ENGINE_VERSION,
      origin: { seed, epochMs, timeZone },
      topology,
      log: lab.log,
    });
    return new URL(`#/playground/${payload}`, location.href).href;
  }, []);
  const [copied, copy] = useCopy(field, link);
  if (error) return <Notice tone="problem">{say(causeOf(error))}</Notice>;
  return (
    <>
      <p class="muted">
        {t(
          'The link holds every line since the last reset, so anyone who has it can read them. Nothing is uploaded.',
          '마지막 초기화 이후에 입력한 모든 줄이 링크에 담기므로, 링크를 가진 사람은 누구나 읽을 수 있습니다. 서버에 올리는 것은 없습니다.',
        )}
      </p>
      <div class="share-link">
        <input
          ref={field}
          readOnly
          value={link}
          aria-label={t('Link', '링크')}
          onClick={() => field.current!.select()}
        />
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {copied ? t('Copied', '복사됨') : t('Copy', '복사')}
        </button>
      </div>
    </>
  );
}
