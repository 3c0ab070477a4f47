/**
 * Auditions fresh arms for a share of the trials, each until its second failure, then keeps the one that lasted longest.
 * @type {import("manyarms").UserStrategy}
 */
export default function audition({ horizon, parameters }) {
  let trial = 0;
  let current = { arm: 0, successes: 0, failures: 0 };
  let leader = current;
  const auditioning = () => trial < parameters.share * horizon;

  return {
    // Arms count from 0, and the next unused number is a fresh arm.
    choose: () => (auditioning() ? current.arm : leader.arm),
    observe(success) {
      if (!auditioning()) return;
      trial++;
      if (success && ++current.successes > leader.successes) leader = current;
      if (!success && ++current.failures === 2) current = { arm: current.arm + 1, successes: 0, failures: 0 };
    },
  };
}
