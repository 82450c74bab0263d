import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../../protocol/hand-in.ts';
import { Title } from '../../common/title.tsx';
import { t } from '../../preferences.ts';
import { pinRoute } from '../../route.ts';
import { useSite } from '../../site.ts';
import { classroom } from '../current.ts';
import { requireName } from '../names.ts';
import { onFields, useAction } from '../parts.tsx';
import { Disclosure } from './disclosure.tsx';
import { enterRoom } from './join.ts';
import { RejoinForm } from './rejoin-form.tsx';
import { Room } from './room.tsx';

export function JoinPage({ code }: { readonly code: string | undefined }): JSX.Element | null {
  const site = useSite();
  const { busy, notice, run } = useAction();
  const room = classroom.value;
  // A seat from an earlier room at this address ends as soon as the server has seen it.
  const seated = room instanceof Room && !room.seat.value.ended;
  const confirmed = seated && room.line.state.value !== 'connecting';
  useLayoutEffect(() => {
    if (confirmed) pinRoute('#/class');
  }, [confirmed]);
  if (seated) return null;
  const join = onFields((field) =>
    run(async () => enterRoom(site, { type: 'join', code: code ?? field('code'), name: requireName(field('name')) })),
  );
  return (
    <div class="page narrow">
      <Title text={t('Join the class', '수업 참가')} />
      <form class="join-form" onSubmit={join}>
        {code === undefined && (
          <label class="labelled">
            {t('Room code', '방 코드')}
            <input
              name="code"
              required
              maxLength={20}
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
            />
          </label>
        )}
        <label class="labelled">
          {t('Your name', '이름')}
          <input name="name" required maxLength={MAX_NAME_LENGTH} autocomplete="name" />
        </label>
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {busy ? t('Joining…', '참가하는 중…') : t('Join', '참가')}
        </button>
      </form>
      {notice}
      <RejoinForm
        summary={t('Joined before, on another device or address?', '다른 기기나 주소에서 이미 참가했나요?')}
      />
      <Disclosure />
    </div>
  );
}
