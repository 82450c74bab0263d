import type { JSX } from 'preact';
import { classroom, followEnrolment } from './classroom/current.ts';
import { Announcer } from './common/announcer.tsx';
import { LoadFailure, lazy, useLoaded } from './common/loading.tsx';
import { Notice } from './common/notice.tsx';
import { Header } from './header.tsx';
import { UpdateNotice } from './offline/update-notice.tsx';
import { Home } from './pages/home.tsx';
import { NotFound } from './pages/not-found.tsx';
import { t } from './preferences.ts';
import { route } from './route.ts';
import { openSite, type Site, SiteContext, useSite } from './site.ts';

const LessonPage = lazy(async () => (await import('./lesson/lesson-page.tsx')).LessonPage);
const Playground = lazy(async () => (await import('./playground/playground.tsx')).Playground);
const SharedLab = lazy(async () => (await import('./playground/shared-lab.tsx')).SharedLab);
const Glossary = lazy(async () => (await import('./pages/glossary.tsx')).Glossary);
const ProgressPage = lazy(async () => (await import('./pages/progress-page.tsx')).ProgressPage);
const ClassPage = lazy(async () => (await import('./classroom/class-page.tsx')).ClassPage);
const JoinPage = lazy(async () => (await import('./classroom/learner/join-page.tsx')).JoinPage);
const TeachPage = lazy(async () => (await import('./classroom/instructor/teach-page.tsx')).TeachPage);
const PickPage = lazy(async () => (await import('./classroom/selection/pick-page.tsx')).PickPage);
const OpenSelection = lazy(async () => (await import('./classroom/selection/open-selection.tsx')).OpenSelection);
const RegradePage = lazy(async () => (await import('./classroom/selection/regrade-page.tsx')).RegradePage);

/** No lesson opens before the learner's class is there to note the attempts. */
async function start(): Promise<Site> {
  const site = await openSite();
  await followEnrolment(site);
  return site;
}

export function App(): JSX.Element | null {
  const { value: site, error } = useLoaded(start, []);
  if (error) return <LoadFailure error={error} />;
  if (site === undefined) return null;
  return (
    <SiteContext.Provider value={site}>
      <Header />
      <ClassBar />
      <main>
        <StorageWarning />
        <UpdateNotice />
        <CurrentPage />
      </main>
      <Announcer />
    </SiteContext.Provider>
  );
}

function ClassBar(): JSX.Element | undefined {
  return classroom.value?.bar();
}

function CurrentPage(): JSX.Element {
  const current = route.value;
  switch (current.page) {
    case 'home':
      return <Home />;
    case 'lesson':
      return <LessonPage key={current.lesson} id={current.lesson} exercise={current.exercise} />;
    case 'playground':
      return <Playground />;
    case 'shared':
      return <SharedLab key={current.payload} payload={current.payload} />;
    case 'glossary':
      return <Glossary />;
    case 'progress':
      return <ProgressPage />;
    case 'class':
      return <ClassPage />;
    case 'join':
      return <JoinPage code={current.payload} />;
    case 'teach':
      return <TeachPage />;
    case 'pick':
      return <PickPage />;
    case 'selection':
      return <OpenSelection key={current.payload} payload={current.payload} />;
    case 'regrade':
      return <RegradePage key={current.payload} payload={current.payload} />;
    case 'not-found':
      return <NotFound />;
  }
}

function StorageWarning(): JSX.Element | null {
  const problem = useSite().progress.problem.value;
  if (problem === undefined) return null;
  return (
    <Notice tone="warning" banner>
      {problem === 'full'
        ? t('Keydojo cannot save: the browser’s storage is full.', '브라우저 저장 공간이 가득 차 저장할 수 없습니다.')
        : t(
            'Keydojo cannot save: this browser refuses storage.',
            '브라우저가 저장소 사용을 막아 저장할 수 없습니다.',
          )}{' '}
      <a href="#/progress">{t('Export your progress before you leave.', '떠나기 전에 진도를 내보내세요.')}</a>
    </Notice>
  );
}
