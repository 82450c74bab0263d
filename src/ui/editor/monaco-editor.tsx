import { effect } from '@preact/signals';
import { editor, MarkerSeverity, Range, Uri } from 'monaco-editor/editor';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useOwned } from '../common/use-owned.ts';
import { t } from '../preferences.ts';
import type { EditedFile, LineMark } from './edited-file.ts';
import { EDITOR_OPTIONS } from './monaco.ts';
import type { EditorProps } from './props.ts';

let modelsMade = 0;

function newModel(text: string, name: string): editor.ITextModel {
  const model = editor.createModel(text, undefined, Uri.file(`/${++modelsMade}/${name}`));
  model.updateOptions({
    tabSize: 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  return model;
}

/** A model that is kept the same as the file. It outlives the editors that show it, and its undo history with it. */
function bind(file: EditedFile): { readonly model: editor.ITextModel; dispose(): void } {
  const model = newModel(file.text.peek(), file.name);
  model.onDidChangeContent(() => file.edit(model.getValue()));
  const stop = effect(() => {
    const text = file.text.value;
    if (text === model.getValue()) return;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    model.pushStackElement();
  });
  const dispose = (): void => {
    stop();
    // After the editor that shows it.
    queueMicrotask(() => model.dispose());
  };
  return { model, dispose };
}

interface Shown {
  /** The one with the learner's text. */
  readonly own: editor.ICodeEditor;
  dispose(): void;
}

function showAlone(parent: HTMLElement, model: editor.ITextModel, ariaLabel: string): Shown {
  const own = editor.create(parent, { ...EDITOR_OPTIONS, model, ariaLabel });
  return { own, dispose: () => own.dispose() };
}

function showBeside(
  parent: HTMLElement,
  original: editor.ITextModel,
  modified: editor.ITextModel,
  label: string,
): Shown {
  const diff = editor.createDiffEditor(parent, {
    ...EDITOR_OPTIONS,
    originalEditable: true,
    readOnly: true,
    renderMarginRevertIcon: false,
    renderGutterMenu: false,
    renderOverviewRuler: false,
    enableSplitViewResizing: false,
    useInlineViewWhenSpaceIsLimited: false,
    diffWordWrap: 'on',
  });
  diff.setModel({ original, modified });
  // Given any earlier, these are dropped.
  const labels: editor.IDiffEditorConstructionOptions = {
    originalAriaLabel: label,
    modifiedAriaLabel: t('One solution', '풀이 예'),
  };
  diff.updateOptions(labels);
  const dispose = (): void => {
    diff.setModel(null);
    diff.dispose();
    modified.dispose();
  };
  return { own: diff.getOriginalEditor(), dispose };
}

/** Returns the way to take the mark off. */
function drawMark(own: editor.ICodeEditor, model: editor.ITextModel, { line, tone, message }: LineMark): () => void {
  const at = Math.min(line, model.getLineCount());
  const range = new Range(at, model.getLineFirstNonWhitespaceColumn(at) || 1, at, model.getLineMaxColumn(at));
  const options = { isWholeLine: true, className: `marked-${tone}`, linesDecorationsClassName: `marker-${tone}` };
  const decorations = own.createDecorationsCollection([{ range, options }]);
  if (message) editor.setModelMarkers(model, 'check', [{ ...range, message, severity: MarkerSeverity.Error }]);
  own.revealLineInCenterIfOutsideViewport(at);
  return () => {
    decorations.clear();
    editor.setModelMarkers(model, 'check', []);
  };
}

export function MonacoEditor({ file, label, solution }: EditorProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const { model } = useOwned(() => bind(file));
  useLayoutEffect(() => {
    const parent = element.current!.appendChild(document.createElement('div'));
    const shown =
      solution === undefined
        ? showAlone(parent, model, label)
        : showBeside(parent, model, newModel(solution, file.name), label);
    const stop = effect(() => file.mark.value && drawMark(shown.own, model, file.mark.value));
    return () => {
      stop();
      shown.dispose();
      parent.remove();
    };
  }, [solution, label]);
  return (
    <>
      {solution !== undefined && (
        <div class="diff-titles">
          <span>{t('Yours', '내 코드')}</span>
          <span>{t('One solution (read-only)', '풀이 예 (읽기 전용)')}</span>
        </div>
      )}
      <div ref={element} class="monaco-host" />
    </>
  );
}
