import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../common/dialog.tsx';
import { Icon } from '../common/icon.tsx';
import { lazy } from '../common/loading.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

const Snippets = lazy(async () => (await import('../guest/snippets.tsx')).Snippets);

export function EmbedButton({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const [open, setOpen] = useState(false);
  const label = t('Embed this', '문서에 넣기');
  return (
    <>
      <button type="button" class="button small embed-button" aria-label={label} onClick={() => setOpen(true)}>
        <Icon name="code" />
        <span>{label}</span>
      </button>
      {open && (
        <Dialog title={t('Embed this lab', '실습을 문서에 넣기')} onClose={() => setOpen(false)}>
          <Snippets lab={lab} />
        </Dialog>
      )}
    </>
  );
}
