import './editor.css';
import type { ComponentChildren, ComponentType, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon } from '../common/icon.tsx';
import { useLoaded } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { typesOnTouchScreen } from '../common/touch.ts';
import { language, t } from '../preferences.ts';
import type { EditedFile } from './edited-file.ts';
import { PlainEditor } from './plain-editor.tsx';
import type { EditorProps } from './props.ts';

interface Props extends Omit<EditorProps, 'label'> {
  /** The content of the main button, which Ctrl+Enter presses too. */
  readonly action: ComponentChildren;
  readonly busy?: boolean;
  readonly aside?: ComponentChildren;
  onAction(): void;
}

async function loadEditor(): Promise<ComponentType<EditorProps>> {
  if (typesOnTouchScreen()) return PlainEditor;
  // Monaco reads its messages as it loads.
  if (language.peek() === 'ko') await import('monaco-editor/nls/lang/ko');
  return (await import('./monaco-editor.tsx')).MonacoEditor;
}

export function Editor({ file, solution, action, busy, aside, onAction }: Props): JSX.Element {
  const { value: loaded, error } = useLoaded(async () => ({ View: await loadEditor() }), []);
  const View = error ? PlainEditor : loaded?.View;
  const lastKey = useRef('');
  const onKey = (event: KeyboardEvent): void => {
    // Monaco never sees this Tab, so the browser moves the focus.
    if (event.key === 'Tab' && lastKey.current === 'Escape') event.stopPropagation();
    if (event.key !== 'Shift') lastKey.current = event.key;
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    onAction();
  };
  const leave = t('Esc then Tab leaves the editor', 'Esc 다음 Tab을 누르면 편집기를 벗어납니다');
  return (
    <section class="editor" aria-label={t('Editor', '편집기')}>
      <div class="editor-bar">
        <span class="editor-name">{file.name}</span>
        <span class="editor-tip">{View !== PlainEditor && leave}</span>
        <ResetButtons file={file} />
        <button type="button" class="button small primary" aria-disabled={busy} onClick={onAction}>
          {action}
          {View !== PlainEditor && <kbd>{/Mac/.test(navigator.userAgent) ? '⌘' : 'Ctrl'} ↵</kbd>}
        </button>
      </div>
      {error && (
        <Notice tone="warning" banner>
          {t(
            'The full editor could not be loaded, so this is a plain one.',
            '편집기를 불러오지 못해 기본 편집기를 엽니다.',
          )}
        </Notice>
      )}
      <div class="editor-panes">
        <div class="editor-body" onKeyDownCapture={onKey}>
          {View ? (
            <View file={file} solution={solution} label={View === PlainEditor ? file.name : `${file.name}. ${leave}`} />
          ) : (
            <p class="editor-loading" role="status">
              {t('Loading the editor…', '편집기를 불러오는 중…')}
            </p>
          )}
        </div>
        {aside}
      </div>
    </section>
  );
}

/** One button, so that the focus stays where it is when a reset turns it into its undo. */
function ResetButtons({ file }: { readonly file: EditedFile }): JSX.Element {
  const untouched = file.untouched.value;
  const before = untouched ? file.beforeReset.value : undefined;
  return (
    <button
      type="button"
      class="button small quiet"
      aria-disabled={untouched && !before}
      onClick={() => (before ? file.edit(before.text) : file.reset())}
    >
      <Icon name={before ? 'undo' : 'reset'} />
      {before ? t('Bring mine back', '내 코드 되살리기') : t('Reset file', '파일 초기화')}
    </button>
  );
}
