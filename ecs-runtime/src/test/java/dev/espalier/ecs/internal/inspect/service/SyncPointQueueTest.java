package dev.espalier.ecs.internal.inspect.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;

class SyncPointQueueTest {
    private final LoopHeartbeat pulse = new LoopHeartbeat(() -> {});
    private final SyncPointQueue queue =
            new SyncPointQueue(WorldInternals.inside(new World()), pulse, new TickCostMeter(0));
    private final List<String> turns = new ArrayList<>();

    private ServiceCall add(String name, Class<?> method, long timeoutNanos, LongPredicate work) {
        InspectionJob<String> job = new InspectionJob<>() {
            @Override
            public boolean step(WorldAccess world, long deadline) {
                turns.add(name);
                return work.test(deadline);
            }

            @Override
            public String finish() {
                return name;
            }
        };
        ServiceCall call = new ServiceCall(job, RpcMethod.of(method), false, pulse, timeoutNanos, null);
        queue.add(call);
        return call;
    }

    private ServiceCall add(String name, Class<?> method, LongPredicate work) {
        return add(name, method, Long.MAX_VALUE, work);
    }

    private static boolean endless(long deadline) {
        while (System.nanoTime() - deadline <= 0) {
            Thread.onSpinWait();
        }
        return false;
    }

    @Test
    void readsThatMissAFrameComeFirstInTheNextAndWritesNeverWait() {
        queue.setBudget(1);
        add("long", WorldPools.class, SyncPointQueueTest::endless);
        add("short", WorldPools.class, deadline -> true);
        add("write 1", WorldPatch.class, deadline -> true);
        add("write 2", WorldPatch.class, deadline -> true);

        queue.sync();
        assertThat(turns).containsExactly("write 1", "write 2", "long");
        queue.sync();
        queue.sync();

        assertThat(turns).endsWith("long", "short", "long");
    }

    @Test
    void aGameRingsOnceAndOnlyWhenItsSyncPointIsOver() {
        pulse.setLive(true);
        List<Long> rings = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            add("write", WorldPatch.class, deadline -> rings.add(pulse.signal().count()));
        }

        queue.sync();

        assertThat(rings).containsExactly(0L, 0L, 0L);
        assertThat(pulse.signal().count()).isEqualTo(1);
    }

    @Test
    void anErrorGoesToTheCallerAndNotToTheGame() {
        ServiceCall broken = add("broken", WorldPatch.class, deadline -> {
            throw new StackOverflowError();
        });
        add("next", WorldPatch.class, deadline -> true);

        queue.sync();

        assertThatThrownBy(() -> broken.await(true)).isInstanceOf(StackOverflowError.class);
        assertThat(turns).containsExactly("broken", "next");
    }

    @Test
    void anOverdueEditIsDroppedEvenIfNoThreadWasAwakeToTimeItOut() {
        ServiceCall late = add("late", WorldPatch.class, -1, deadline -> true);

        queue.sync();

        assertThat(turns).isEmpty();
        assertThatThrownBy(() -> late.await(true)).hasMessageContaining("not reaching its sync point");
    }

    @Test
    void anIdleSyncPointAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        add("earlier", WorldPools.class, deadline -> true);
        queue.sync();
        int frames = 100_000;

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < frames; i++) {
            queue.sync();
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(frames);
    }

    @Test
    void everyKindOfFailureHasACodeOfItsOwn() {
        assertThat(Arrays.stream(RpcErrorCode.values()).map(RpcErrorCode::number))
                .doesNotHaveDuplicates();
        assertThat(Arrays.stream(RpcErrorCode.values()).map(Enum::name))
                .containsAll(Arrays.stream(EcsException.Reason.values())
                        .map(Enum::name)
                        .toList());
    }
}
