import { defineConfig } from 'vite';
import { PAGE_GROUPS, WORKER_GROUPS } from './src/cli/chunk-groups.ts';
import { coursePlugin } from './src/cli/course-plugin.ts';
import { embedPlugin } from './src/cli/embed-plugin.ts';
import { noticesPlugin } from './src/cli/notices-plugin.ts';
import { offlinePlugin } from './src/cli/offline-plugin.ts';
import { BUILT_IN_COURSE } from './src/cli/paths.ts';

export default defineConfig({
  base: './',
  publicDir: 'src/ui/offline/public',
  plugins: [
    coursePlugin(process.env.KEYDOJO_COURSE ?? BUILT_IN_COURSE),
    embedPlugin(),
    offlinePlugin(),
    noticesPlugin(),
  ],
  build: {
    outDir: 'dist/site',
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { input: ['index.html', 'embed.html'], output: { codeSplitting: { groups: PAGE_GROUPS } } },
  },
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting: { groups: WORKER_GROUPS } } } },
  // Or the dev server would find the worker's dependencies late, and reload the page in the middle of a lesson.
  optimizeDeps: { entries: ['index.html', 'embed.html', 'src/ui/worker/worker.ts'] },
});
