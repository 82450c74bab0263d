import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import { render } from 'preact';
import { App } from './app.tsx';

render(<App />, document.getElementById('app')!);
