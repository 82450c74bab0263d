import './classroom.css';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { Dialog } from '../common/dialog.tsx';
import { Notice } from '../common/notice.tsx';
import { causeOf } from '../common/refusal.ts';
import { useCopy } from '../common/use-copy.ts';
import { say, t } from '../preferences.ts';

export function CopyField({ label, value }: { readonly label: string; readonly value: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, copy] = useCopy(field, value);
  return (
    <div class="field-row">
      <input ref={field} readOnly value={value} aria-label={label} onClick={() => field.current!.select()} />
      <button type="button" class="button" aria-live="polite" onClick={copy}>
        {copied ? t('Copied', '복사됨') : t('Copy', '복사')}
      </button>
    </div>
  );
}

/** Black on white in either theme, since not every camera reads an inverted code. */
export function QrCode({ link }: { readonly link: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(link, { border: 3 }), [link]);
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t('QR code of the link', '링크의 QR 코드')}>
      <path d={modules.join('')} />
    </svg>
  );
}

export interface Action {
  readonly busy: boolean;
  /** Why the last one failed. */
  readonly notice: JSX.Element | null;
  /** Does nothing while another is under way. */
  run(job: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const [{ busy, error }, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const run = async (job: () => Promise<unknown>): Promise<void> => {
    if (busy) return;
    setState({ busy: true });
    await job().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error }),
    );
  };
  return { busy, run, notice: error ? <Notice tone="problem">{say(causeOf(error))}</Notice> : null };
}

/** A form's handler, given a way to read its fields. */
export function onFields(handle: (field: (name: string) => string) => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    handle((name) => String(data.get(name) ?? ''));
  };
}

interface ConfirmProps {
  readonly title: string;
  readonly action: string;
  readonly children: ComponentChildren;
  onConfirm(): Promise<unknown>;
  onClose(): void;
}

export function Confirm({ title, action, children, onConfirm, onClose }: ConfirmProps): JSX.Element {
  const { busy, notice, run } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">{children}</div>
      {notice}
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          {t('Cancel', '취소')}
        </button>
        <button
          type="button"
          class="button danger"
          aria-disabled={busy}
          onClick={() => run(() => onConfirm().then(onClose))}
        >
          {action}
        </button>
      </div>
    </Dialog>
  );
}
