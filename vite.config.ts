import { defineConfig } from 'vite';
import { coursePlugin } from './src/cli/course-plugin.ts';
import { embedPlugin } from './src/cli/embed-plugin.ts';
import { noticesPlugin } from './src/cli/notices-plugin.ts';
import { BUILT_IN_COURSE } from './src/cli/paths.ts';

export default defineConfig({
  base: './',
  plugins: [coursePlugin(process.env.KEYDOJO_COURSE ?? BUILT_IN_COURSE), embedPlugin(), noticesPlugin()],
  build: {
    outDir: 'dist/site',
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { input: ['index.html', 'embed.html'] },
  },
  worker: { format: 'es' },
  // Or the dev server would find the worker's dependencies late, and reload the page in the middle of a lesson.
  optimizeDeps: { entries: ['index.html', 'embed.html', 'src/ui/worker/worker.ts'] },
});
