import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/languages/definitions/typescript/register';
// Brings the editor's features with it. They must be there before the first editor is made.
import 'monaco-editor/internal/common/workers';
import { effect } from '@preact/signals';
import { editor, languages } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { typescriptDefaults } from 'monaco-editor/languages/features/typescript/register';
import TypeScriptWorker from 'monaco-editor/languages/features/typescript/ts.worker?worker';
import { theme } from '../preferences.ts';
import { COMPILER_OPTIONS, TYPINGS } from './typings.ts';

self.MonacoEnvironment = {
  getWorker: (_, label) => (label === 'typescript' ? new TypeScriptWorker() : new EditorWorker()),
};

typescriptDefaults.setCompilerOptions(COMPILER_OPTIONS);
typescriptDefaults.setExtraLibs(TYPINGS);

languages.register({ id: 'redis-conf', extensions: ['.conf'] });
languages.setLanguageConfiguration('redis-conf', { comments: { lineComment: '#' } });
languages.setMonarchTokensProvider('redis-conf', {
  tokenizer: {
    root: [
      [/^\s*#.*/, 'comment'],
      [/^\s*[\w-]+/, 'keyword'],
      [/"([^"\\]|\\.)*"|'[^']*'/, 'string'],
      [/-?\d\w*/, 'number'],
      [/[\w-]+/, ''],
    ],
  },
});

/** Monaco takes six hexadecimal digits, and no CSS variables. */
function colour(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return value.length === 4 ? value.replace(/\w/g, '$&$&') : value;
}

const TOKEN_COLOURS = {
  '': 'ink',
  comment: 'muted',
  delimiter: 'ink',
  keyword: 'accent',
  string: 'good',
  number: 'rust',
  regexp: 'rust',
  type: 'plum',
};

effect(() => {
  editor.defineTheme('keydojo', {
    base: theme.value === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(TOKEN_COLOURS).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: {
      'editor.background': colour('surface'),
      'editor.foreground': colour('ink'),
      'editor.lineHighlightBackground': `${colour('sunken')}99`,
      'editor.lineHighlightBorder': '#00000000',
      'editorLineNumber.foreground': colour('muted'),
      'editorLineNumber.activeForeground': colour('ink'),
      'editorIndentGuide.background1': colour('line'),
      'editorWidget.background': colour('paper'),
      'editorWidget.border': colour('line'),
      'diffEditor.insertedLineBackground': `${colour('good')}14`,
      'diffEditor.insertedTextBackground': `${colour('good')}1c`,
      'diffEditor.removedLineBackground': `${colour('bad')}14`,
      'diffEditor.removedTextBackground': `${colour('bad')}1c`,
    },
  });
  editor.setTheme('keydojo');
});

export const EDITOR_OPTIONS = {
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--font-mono'),
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  padding: { top: 10, bottom: 10 },
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  folding: false,
  renderFinalNewline: 'on',
  glyphMargin: false,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10, useShadows: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  // With it, a paste lands a moment later, and a check right after it would get the old code.
  pasteAs: { enabled: false },
  fixedOverflowWidgets: true,
  renderLineHighlightOnlyWhenFocus: true,
  // Korean in a string or a comment is no cause for a warning.
  unicodeHighlight: { nonBasicASCII: false },
} satisfies editor.IEditorOptions;
