/** Words that say nothing about which problem a comment names. */
export const COMMON_WORDS = `
  about above across actually add added adding adds after again against all almost along already
  also although always am among an and another any anyone anything anyway are around as at be
  because become becomes been before behind being believe below better between beyond bit both bug
  but by can cannot case cause caused causes causing code consider could current currently did do
  does doing done dont down due during each eg either else elsewhere enough ensure ensures ensuring
  especially etc even ever every everything few example fine fix fixed fixes for from function further give go going
  good guess had happen happens has have having he her here him his how however ie if imo in indeed
  instead into is issue issues it its itself just know lead leading leads least less let lets like
  likely line lines look looks made make makes making many may maybe me mean meaning means method
  methods might more most much must my need needed needs neither nit no nor not note nothing now of
  off often ok on once one only onto or other others otherwise our out over own per perhaps please
  possible possibly potential potentially pr probably problem put quite rather re really right same
  see seem seems sense several shall she should simply since so some someone something sometimes
  still such suggest suggested suggestion sure than thank thanks that the their them themselves then
  there therefore these they thing things think this those though through throughout thus to too
  under unless until up upon us use used uses using very via vs want was way we well were what
  whatever when whenever where whereas whether which while who whose why will with within wonder
  would yes yet you your`
  .trim()
  .split(/\s+/);

/** Words that a reviewer uses for one another. Each stands for its inflections too. */
export const SYNONYMS = `
  allow permit accept
  argument parameter arg param
  async asynchronous
  authentication authenticate auth
  authorization authorize authz
  call invoke invocation
  check verify verification validate validation guard confirm
  close release free freed dispose
  compare comparison
  configuration configure config
  create creation construct instantiate
  database db
  directory dir folder
  divide division
  documentation document doc docstring javadoc jsdoc
  duplicate duplication twice double
  environment env
  error exception err
  fail failure
  fetch retrieve
  hold held
  forever indefinitely infinite endless unbounded
  ignore discard swallow
  index indices
  initialize init initialization
  last final
  limit cap maximum max
  log logger
  loop iterate iteration
  message msg
  missing without lack omit absent
  null nil undefined
  reject deny denial refuse
  regex regexp
  remove removal delete deletion drop
  repository repo
  secret credential
  send sent
  skip bypass
  stale outdated obsolete
  sync synchronous
  throw thrown raise rethrow
  update modify modification mutate mutation
  variable var
  write written wrote
  wrong incorrect
  zero 0`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));
