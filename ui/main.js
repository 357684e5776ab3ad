import { startLive } from './live.js';
import { startReport } from './report.js';
import { startSettings } from './settings.js';

startSettings();
if (document.querySelector('.live')) startLive();
else startReport().then(() => document.body.classList.add('ready'));
