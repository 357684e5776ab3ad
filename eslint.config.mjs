import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'dist/', '.cache/'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.browser, uPlot: 'readonly' } } },
  // Tests also hold functions that run inside a page.
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
