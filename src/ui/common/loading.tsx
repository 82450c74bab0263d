import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { t } from '../preferences.ts';
import { Notice } from './notice.tsx';

interface Loaded<T> {
  readonly value?: T;
  readonly error?: Error;
}

/** The result of the latest `load`. The one before stays until it arrives, so nothing flickers or loses its state. */
export function useLoaded<T>(load: (signal: AbortSignal) => Promise<T>, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setLoaded({ value }),
      (error: Error) => signal.aborted || setLoaded(({ value }) => ({ value, error })),
    );
    return () => controller.abort();
  }, inputs);
  return loaded;
}

/** A component whose code is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>): (props: P) => JSX.Element | null {
  let Known: ComponentType<P> | undefined;
  return (props) => {
    const { error } = useLoaded(async () => {
      Known ??= await load();
    }, []);
    if (error) return <LoadFailure error={error} />;
    return Known ? <Known {...props} /> : null;
  };
}

export function LoadFailure({ error }: { readonly error: Error }): JSX.Element {
  return (
    <Notice tone="problem">
      <p>
        {t('This could not be loaded. Check your connection.', '불러오지 못했습니다. 네트워크 연결을 확인하세요.')} (
        {error.message})
      </p>
      <button type="button" class="button" onClick={() => location.reload()}>
        {t('Reload', '새로 고침')}
      </button>
    </Notice>
  );
}
