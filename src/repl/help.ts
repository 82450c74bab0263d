import { asciiLower, CATALOG, type Command } from '../catalog/commands.ts';
import type { Language, Localized } from '../catalog/localized.ts';
import { SUMMARIES } from '../catalog/summaries.ts';
import { type Bytes, bytesToText } from '../resp/bytes.ts';
import type { ReplOutput } from './output.ts';
import { note, printed } from './present.ts';
import { usageOf } from './usage.ts';

const GROUPS = [...new Set(CATALOG.commands.map(({ group }) => `@${group}`))].join(' ');

const OVERVIEW: Localized = {
  en: `HELP <command>  what a command does and takes, as in HELP SET
HELP @<group>   the commands of a group: ${GROUPS}
CLEAR           clears the screen
:help           the lab's controls, such as :wait and :undo
Tab completes commands, options and keys. ↑ and Ctrl+R bring back earlier lines.`,
  ko: `HELP <명령>   명령의 기능과 인자 (예: HELP SET)
HELP @<그룹>  그룹에 속한 명령: ${GROUPS}
CLEAR         화면 지우기
:help         :wait, :undo 같은 실습 제어 명령
Tab으로 명령, 옵션, 키를 자동 완성합니다. ↑와 Ctrl+R로 이전 입력을 불러옵니다.`,
};

const LABELS = {
  en: { cost: 'time', since: 'since', deprecated: 'deprecated since', group: 'group' },
  ko: { cost: '시간 복잡도', since: '도입 버전', deprecated: '사용 비권장 버전', group: '그룹' },
};

/** The answer to `HELP` and the words after it. */
export function help(topic: readonly Bytes[], piped: boolean): ReplOutput[] {
  const text = topic.length === 0 ? OVERVIEW : topicHelp(topic);
  if (text !== undefined) return [note('info', text)];
  const name = bytesToText(topic.join(' ').slice(0, 60));
  const unknown = note('hint', {
    en: `There is no help for "${name}". HELP alone lists the groups of commands.`,
    ko: `"${name}"에 대한 도움말이 없습니다. HELP만 입력하면 명령 그룹을 볼 수 있습니다.`,
  });
  // redis-cli answers an unknown topic with an empty line.
  return piped ? [printed('\r\n', false, true), unknown] : [unknown];
}

function topicHelp(topic: readonly Bytes[]): Localized | undefined {
  const command = CATALOG.resolve(topic);
  if (command !== undefined && command.subcommands === undefined) return inBoth((language) => entry(command, language));
  const group = asciiLower(topic[0]!).replace('_', '-');
  const listed = command
    ? [...command.subcommands!.values()]
    : CATALOG.commands.filter((each) => `@${each.group}` === group);
  const commands = listed.filter(({ record }) => !record.internal);
  if (commands.length === 0) return undefined;
  return inBoth((language) => commands.map((each) => brief(each, language)).join('\n'));
}

function inBoth(write: (language: Language) => string): Localized {
  return { en: write('en'), ko: write('ko') };
}

function brief(command: Command, language: Language): string {
  return `${usageOf(command)}\n  ${SUMMARIES[command.name]?.[language]}`;
}

function entry(command: Command, language: Language): string {
  const { cost, since, deprecatedSince } = command.record;
  const labels = LABELS[language];
  const facts = [
    cost && `${labels.cost}: ${cost}`,
    `${labels.since}: ${since}`,
    deprecatedSince && `${labels.deprecated}: ${deprecatedSince}`,
    `${labels.group}: @${command.group}`,
  ];
  return `${brief(command, language)}\n  ${facts.filter(Boolean).join(' · ')}`;
}
