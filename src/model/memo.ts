/** A subclass puts its private fields on the object that it is given. */
// oxlint-disable-next-line typescript/no-extraneous-class
class Borrower {
  constructor(owner: object) {
    return owner;
  }
}

/**
 * Works `derive` out once for each object, and keeps the result on it, out of sight. A WeakMap would do the
 * same, but V8's quick collections keep all its values, and through them every session that a build has loaded.
 */
export function memoised<Owner extends object, Value>(
  derive: (owner: Owner) => Value,
): (owner: Owner) => Value {
  class Memo extends Borrower {
    readonly #value: Value;

    constructor(owner: Owner, value: Value) {
      super(owner);
      this.#value = value;
    }

    static of(owner: Owner): Value {
      return (#value in owner ? owner : new Memo(owner, derive(owner))).#value;
    }
  }
  return Memo.of;
}
