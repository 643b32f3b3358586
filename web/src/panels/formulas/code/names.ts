/** What the code round a step uses, and the words that some language keeps for itself. */
const TAKEN = new Set(
  `i n t mass state spare before step substep advance acceleration math std
  abs abstract acos alignas alignof and arguments as asin asm assert async atan atan2 auto await base
  bitand bitor bool break breakpoint byte case catch ceil char checked clamp class compl concept const
  constexpr continue convert cos cosh debugger decimal decimals decltype dectime def default del
  delegate delete do double ease elif else enum errno eval event except exp explicit export extends
  extern false filename final finally fixed float floor fmod for foreach friend from func function
  global goto hash if implements implicit import in inline instanceof int interface internal is lambda
  len lerp let linux load lock log long master match max min multiplayer mutable name namespace new
  nonlocal not null nullptr object onready operator or out override owner package params pass posmod
  pow preload print private protected public puppet raise randf randi range readonly ref register
  remote requires return round sbyte script sealed seed self setget short sign signal signed sin sinh
  sizeof slave smoothstep sqrt static stepify str string struct super switch sync tan tanh template
  this throw tool trait true try typedef typeid typename typeof uint ulong unchecked undefined union
  unix unsafe unsigned ushort using var virtual void volatile weakref when while with xor yield`.split(
    /\s+/,
  ),
);

/** Gives each of a step's own names one that is free in every language. */
export function freeNames(names: string[]): Map<string, string> {
  const free = new Map<string, string>();
  const used = new Set(['x', 'v', 'dt']);
  for (const name of new Set(names)) {
    // A capital may begin the name of a class, a constant or a macro.
    const small = /^[A-Z]./.test(name) ? name.toLowerCase() : name;
    let chosen = /^[a-z]\w*$/i.test(small) ? small : 'value';
    while (TAKEN.has(chosen) || used.has(chosen)) chosen += '_';
    used.add(chosen);
    free.set(name, chosen);
  }
  return free;
}
