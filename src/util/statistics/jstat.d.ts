/** The part of jStat that is used here: it ships no types. */
declare module 'jstat' {
  const jStat: {
    beta: { inv(probability: number, alpha: number, beta: number): number };
    gamma: { inv(probability: number, shape: number, scale: number): number };
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
    ibeta(x: number, a: number, b: number): number;
  };
  export default jStat;
}
