import { ERROR_UNSUITABLE, type Skeleton, VrrigError } from "vrrig";

export function isUnsuitable(error: unknown): error is VrrigError {
  return error instanceof VrrigError && error.code === ERROR_UNSUITABLE;
}

/** What a call gives, or nothing if the library finds the character unsuitable for it. */
export function ifSuitable<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (isUnsuitable(error)) return undefined;
    throw error;
  }
}

export function isHumanoid(skeleton: Skeleton | null | undefined): boolean {
  return !!skeleton && ifSuitable(() => (skeleton.checkHumanoid(), true)) === true;
}
