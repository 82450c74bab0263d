import type { Plugin } from 'vite';
import { siteFiles } from '../course/authoring/site-files.ts';
import { describeProblems, readCourse, requireCourse } from './course-folder.ts';

/** Puts a course's JSON files in the built site, and serves them fresh while developing. */
export function coursePlugin(folder: string): Plugin {
  return {
    name: 'keydojo-course',
    generateBundle() {
      for (const [fileName, source] of siteFiles(requireCourse(folder)))
        this.emitFile({ type: 'asset', fileName, source });
    },
    configureServer(server) {
      let files: Map<string, string> | undefined;
      server.watcher.add(folder).on('all', (_, file) => {
        if (!file.startsWith(folder)) return;
        files = undefined;
        server.ws.send({ type: 'full-reload' });
      });
      server.middlewares.use((request, response, next) => {
        if (files === undefined) {
          const { course, problems } = readCourse(folder);
          if (problems.length > 0) server.config.logger.error(describeProblems(folder, problems));
          files = course ? siteFiles(course) : new Map();
        }
        const content = files.get(new URL(request.url ?? '', 'http://localhost').pathname.slice(1));
        if (content === undefined) next();
        else response.setHeader('Content-Type', 'application/json').end(content);
      });
    },
  };
}
