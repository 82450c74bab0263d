/** A function that a module exports, with arguments that are worth a first try. */
export interface Example {
  readonly name: string;
  readonly parameters: string;
  readonly args: string;
}

const EXPORTED = /^export (?:async )?function (\w+)(?:<[^(]*>)?\(([^)]*)\)/gm;

/** Reads the starter, whose signatures are the exercise's interface whatever the learner has typed since. */
export function examplesIn(starter: string): Example[] {
  return [...starter.matchAll(EXPORTED)].map(([, name, list]) => {
    const parameters = splitAtTopLevel(list!).map((each) => /^(\w*)\??:?\s*(.*)$/s.exec(each)!);
    return {
      name: name!,
      parameters: parameters.map(([, parameter]) => parameter).join(', '),
      args: parameters.map(([, parameter, type]) => sampleOf(parameter!, type!, starter)).join(', '),
    };
  });
}

function splitAtTopLevel(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of list) {
    depth += Number('<[{'.includes(character)) - Number('>]}'.includes(character));
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function sampleOf(name: string, type: string, declarations = ''): string {
  if (type.endsWith('[]')) return `[${sampleOf(name.replace(/s$/, ''), type.replace(/^readonly |\[\]$/g, ''))}]`;
  if (type.startsWith('number')) return name.endsWith('Ms') ? '5000' : '1';
  if (type.startsWith('boolean')) return 'true';
  if (type.startsWith('string')) return `"${name.replace(/Id$/, '')}1"`;
  const shapes = [...declarations.matchAll(/\binterface (\w+) \{([^}]*)\}/g)];
  const body = shapes.find(([, declared]) => declared === type)?.[2] ?? '';
  const fields = [...body.matchAll(/(\w+)\??: ([^;\n]+)/g)];
  return `{${fields.map(([, field, kind]) => `${field}: ${sampleOf(field!, kind!)}`).join(', ')}}`;
}
