const wordsOf = (list: string): string[] => list.trim().split(/\s+/);

const FILLERS = wordsOf(`
  about above actually add after again all already also always am an and another any anything are
  around as at be because been before being below better between both but by can case code
  consider could currently did do does done down each either else ensure etc even every few fix
  for from function go good had has have here how however if in instead into is issue it its just
  know less let like line look make many may maybe me method might more most much must my need nit
  no not now of off on once one only or other our out over own please pr probably problem put
  rather really right same see seem several should since so some something still such suggest sure
  than thank that the their them then there these they thing think this those though through to
  too under until up us use very want was way we well were what when where whether which while who
  why will with would yet you your`);

/** Words that say nothing about which problem a comment names. */
export const COMMON_WORDS = [
  ...FILLERS,
  ...wordsOf(`
  across added adding adds against almost along although among anyone anyway become becomes behind
  believe beyond bit bug cannot cause caused causes causing current doing dont due during eg
  elsewhere enough ensures ensuring especially ever everything example fine fixed fixes further
  give going guess happen happens having he her him his ie imo indeed issues itself lead leading
  leads least lets likely lines looks made makes making mean meaning means methods needed needs
  neither nor note nothing often ok onto others otherwise per perhaps possible possibly potential
  potentially quite re seems sense shall she simply someone sometimes suggested suggestion thanks
  themselves therefore things throughout thus unless upon used uses using via vs whatever whenever
  whereas whose within wonder yes`),
];

/** Words that say nothing of a comment's topic. Each stands for its inflections too. */
export const TOPICLESS_WORDS = [
  ...FILLERS,
  ...wordsOf(`
  able bad call change check comment correct file first get incorrect keep lack miss multiple
  never new proper properly return review reviewer say set take two value whole without work wrong`),
];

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
  .map(wordsOf);
