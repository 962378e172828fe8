import js from '@eslint/js';
import globals from 'globals';

export default [
    { ignores: ['**/target/', 'demo/', 'tck/example/generated/'] },
    js.configs.recommended,
    { ignores: ['tck/example/'], languageOptions: { globals: globals.browser } },
    { files: ['tck/example/**'], languageOptions: { globals: globals.node } },
    { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
];
