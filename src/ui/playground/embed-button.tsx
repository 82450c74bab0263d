import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../common/dialog.tsx';
import { lazy } from '../common/loading.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

const Snippets = lazy(async () => (await import('../guest/snippets.tsx')).Snippets);

export function EmbedButton({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        {t('Embed this', '문서에 넣기')}
      </button>
      {open && (
        <Dialog title={t('Embed this lab', '실습을 문서에 넣기')} onClose={() => setOpen(false)}>
          <Snippets lab={lab} />
        </Dialog>
      )}
    </>
  );
}
