import { createContext } from "preact";
import { useContext, useRef } from "preact/hooks";

/** Goes up whenever the service says that charts are due. */
export const ChartBeat = createContext(0);

/** While it is `changing`, a value is passed on only at each beat. */
export function usePaced<Value>(value: Value, changing: boolean): Value {
  const beat = useContext(ChartBeat);
  const passed = useRef({ value, beat });
  if (!changing || passed.current.beat !== beat) passed.current = { value, beat };
  return passed.current.value;
}
