import js from '@eslint/js';
import globals from 'globals';

const parsesMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'createContextualFragment'];

export default [
    js.configs.recommended,
    {
        rules: {
            eqeqeq: 'error',
            'no-eval': 'error',
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
    {
        files: ['src/**'],
        languageOptions: { globals: globals.browser },
        rules: {
            'no-restricted-properties': [
                'error',
                ...parsesMarkup.map((property) => ({ property, message: 'What users write must stay text.' })),
            ],
        },
    },
    // These run in Node, and hand functions to the browser.
    { files: ['tests/**', 'bench/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
