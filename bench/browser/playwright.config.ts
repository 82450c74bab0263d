import { defineConfig } from '@playwright/test';
import config from '../../test/browser/playwright.config.ts';

export default defineConfig({ ...config, testMatch: '*.bench.ts', workers: 1, timeout: 1_200_000, reporter: 'dot' });
