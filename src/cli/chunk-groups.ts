// Left alone, the bundler makes a file for each set of importers: dozens of tiny ones, which compress badly and each
// cost a request. These groups join what is nearly always loaded together. A group takes its imports along, and the
// docs sandbox loads these too, so keep out whatever touches storage or the address as it loads.

function groupsOf(groups: Readonly<Record<string, readonly string[]>>): { name: string; test: RegExp }[] {
  return Object.entries(groups).map(([name, paths]) => ({
    name,
    test: new RegExp(`/(${paths.join('|')})`.replaceAll('/', String.raw`[\\/]`)),
  }));
}

export const PAGE_GROUPS = groupsOf({
  base: [
    'src/ui/(site|preferences).ts',
    'src/ui/common/(coalesced|format|icon|loading|notice|announcer|touch|use-)',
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
