// Test files share a process here, but each gets its own copy of our modules and their caches.
import { vi } from "vitest";

vi.resetModules();
