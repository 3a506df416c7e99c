/** Raise it with any change of the rules or the weights, so that stored audits are made afresh. */
export const LOCAL_VERSION = '1';
