package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The monitors that were read recently. An unread one is dropped, so a client that dies leaves no cost behind. */
final class ActiveMonitors implements DebugMonitor {
    static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int MAX_MONITORS = 64;

    private static final class Lease {
        final String key;
        final DebugMonitor monitor;
        final HeapBudget memory;
        long readAt;

        Lease(String key, DebugMonitor monitor, HeapBudget memory) {
            this.memory = memory;
            this.key = key;
            this.monitor = monitor;
        }
    }

    private final List<Lease> leases = new ArrayList<>();

    boolean isEmpty() {
        return leases.isEmpty();
    }

    /** Returns the monitor for a key, and creates it if there is none. */
    <G extends DebugMonitor> G read(String key, Class<G> type, Supplier<G> maker) {
        Lease lease =
                leases.stream().filter(each -> each.key.equals(key)).findAny().orElse(null);
        if (lease == null) {
            if (leases.size() == MAX_MONITORS) {
                throw new EcsException(
                        EcsException.Reason.TOO_LARGE, MAX_MONITORS + " fields are being plotted or watched already");
            }
            HeapBudget memory = HeapBudget.lasting("the copy that is compared after each system");
            try (var unused = memory.enter()) {
                lease = new Lease(key, maker.get(), memory);
            } catch (RuntimeException | Error e) {
                memory.close();
                throw e;
            }
            leases.add(lease);
        }
        lease.readAt = System.nanoTime();
        return type.cast(lease.monitor);
    }

    void expire(long now) {
        for (int i = leases.size() - 1; i >= 0; i--) {
            if (now - leases.get(i).readAt > LEASE_NANOS) {
                drop(i);
            }
        }
    }

    @Override
    public void look(ChangeCause cause) {
        for (int i = leases.size() - 1; i >= 0; i--) {
            Lease lease = leases.get(i);
            lease.memory.restart();
            try (var unused = lease.memory.enter()) {
                lease.monitor.look(cause);
            } catch (Throwable e) {
                // The next read creates the monitor again, and gets the error if it persists.
                drop(i);
            }
        }
    }

    @Override
    public void ran(String system, long nanos) {
        for (int i = 0; i < leases.size(); i++) {
            leases.get(i).monitor.ran(system, nanos);
        }
    }

    @Override
    public void editRefused() {
        leases.forEach(lease -> lease.monitor.editRefused());
    }

    @Override
    public void heldUp() {
        leases.forEach(lease -> lease.monitor.heldUp());
    }

    @Override
    public void frameEnded(long tick, boolean ticked) {
        for (int i = leases.size() - 1; i >= 0; i--) {
            try {
                leases.get(i).monitor.frameEnded(tick, ticked);
            } catch (Throwable e) {
                drop(i);
            }
        }
    }

    @Override
    public void close() {
        while (!leases.isEmpty()) {
            drop(0);
        }
    }

    private void drop(int index) {
        Lease lease = leases.remove(index);
        lease.memory.close();
        lease.monitor.close();
    }
}
