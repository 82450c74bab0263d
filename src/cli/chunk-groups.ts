// Left alone, the bundler makes a file for each set of importers: dozens of tiny ones, which compress badly and each
// cost a request. These groups join what is nearly always loaded together. A group takes its imports along.

function groupsOf(groups: Readonly<Record<string, readonly string[]>>): { name: string; test: RegExp }[] {
  return Object.entries(groups).map(([name, paths]) => ({
    name,
    test: new RegExp(`/(${paths.join('|')})`.replaceAll('/', String.raw`[\\/]`)),
  }));
}

export const PAGE_GROUPS = groupsOf({
  base: [
    'src/ui/(site|route|preferences).ts',
    'src/ui/common/(coalesced|format|icon|loading|notice|title|announcer|touch|use-)',
    'src/ui/classroom/current.ts',
  ],
  'lab-client': [
    'src/ui/workbench/(live-lab|interruptions|terminal-focus|input-button|use-live-view)',
    'src/ui/storage/work.ts',
  ],
  catalog: ['src/repl/(complete|usage).ts'],
});

export const WORKER_GROUPS = groupsOf({
  'lab-host': ['src/ui/worker/lab-host.ts'],
  'first-commands': ['src/engine/commands/(generic|string)/index.ts', 'src/lab/views/(keys|value|probe).ts'],
});
