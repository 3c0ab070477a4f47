import { useEffect, useRef, useState } from "preact/hooks";

const interval = 500;

/** While it is `changing`, a value is passed on only twice a second. */
export function usePaced<Value>(value: Value, changing: boolean): Value {
  const [beat, setBeat] = useState(0);
  const passed = useRef({ value, beat });
  if (!changing || passed.current.beat !== beat) passed.current = { value, beat };
  useEffect(() => {
    if (!changing) return;
    const timer = setInterval(() => setBeat((count) => count + 1), interval);
    return () => clearInterval(timer);
  }, [changing]);
  return passed.current.value;
}
