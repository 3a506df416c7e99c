import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { gemini } from './gemini.js';
import type { JudgePreset } from './preset.js';

/** List one only once scripts/real-programs/judges.ts has passed with its real program. */
export const JUDGE_PRESETS: JudgePreset[] = [claude, codex, copilot, gemini];
