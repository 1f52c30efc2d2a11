package dev.espalier.ecs.events;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.world.EventTap;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventsTest {
    private record Update() {}

    private final World world = new World();
    private final Events events = Events.of(world);
    private final List<Object> log = new ArrayList<>();

    @Test
    void aDispatchReachesListenersOfTheTypeAndItsSupertypesUntilTheyClose() {
        Connection numbers = events.on(Number.class, number -> log.add("number " + number));
        events.on(int.class, number -> log.add("int " + number));
        events.dispatch(1);
        events.dispatch(2.5);
        events.dispatch("unheard");
        numbers.close();
        Events.of(world).dispatch(3);
        assertThat(log).containsExactly("number 1", "int 1", "number 2.5", "int 3");
        assertRefused(Reason.BAD_VALUE, "instance of Update", () -> events.enqueue(Update.class));
    }

    @Test
    void aListenerThatIsClosedDuringADeliveryHearsNoMoreOfIt() {
        List<Connection> second = new ArrayList<>();
        events.on(String.class, text -> second.get(0).close());
        second.add(events.on(String.class, log::add));
        events.dispatch("a");
        assertThat(log).isEmpty();
    }

    @Test
    void aFlushKeepsTheOrderAndWhatIsEnqueuedDuringItWaits() {
        events.on(Object.class, log::add);
        events.on(Integer.class, number -> events.enqueue(number + 10));
        List.of(1, "a", 2, "b").forEach(events::enqueue);
        assertThat(events.count()).isEqualTo(4);
        assertThat(events.count(String.class)).isEqualTo(2);
        List<Integer> snapshot = events.pending(Integer.class);

        assertThat(events.flush()).isEqualTo(4);
        assertThat(log).containsExactly(1, "a", 2, "b");
        assertThat(snapshot).containsExactly(1, 2);
        events.enqueue("c");
        assertThat(events.flush(String.class)).isEqualTo(1);
        assertThat(events.pending(Object.class)).containsExactly(11, 12);
    }

    @Test
    void whatTheLastEventOfAFlushEnqueuesWaitsToo() {
        events.on(Integer.class, number -> events.enqueue(number + 1));
        events.enqueue(1);
        assertThat(events.flush() + events.flush()).isEqualTo(2);
        assertThat(events.pending(Integer.class)).containsExactly(3);
    }

    @Test
    void aListenerMayClearOrResetDuringAFlushButNotFlush() {
        events.on(Object.class, log::add);
        events.on(Integer.class, number -> events.clear(String.class));
        events.on(Double.class, number -> world.reset());
        events.on(Long.class, number -> events.flush());
        List.of(1, "cleared", 2.0, 'x').forEach(events::enqueue);
        events.flush();
        assertThat(log).containsExactly(1, 2.0);
        assertThat(events.count()).isZero();
        events.enqueue(3L);
        assertRefused(Reason.ILLEGAL_STATE, "use dispatch", events::flush);
    }

    @Test
    void aFailingListenerCostsNobodyElseAnEvent() {
        events.on(Integer.class, number -> {
            throw new IllegalStateException("no " + number);
        });
        events.on(Integer.class, log::add);
        List.of(1, 2).forEach(events::enqueue);
        assertThatIllegalStateException().isThrownBy(events::flush).withMessage("no 1");
        assertThat(log).containsExactly(1, 2);
        assertThat(events.flush()).isZero();
    }

    @Test
    void eachReceiverReadsAtItsOwnPace() {
        Receiver<Integer> quick = events.receiver(Integer.class, "quick");
        events.dispatch(1);
        Receiver<Integer> slow = events.receiver(Integer.class, "slow");
        events.enqueue(2);
        assertThat(quick.poll()).isEqualTo(1);
        assertThat(quick.poll()).isNull();
        events.flush();
        quick.drain(number -> events.dispatch(number + 1));
        assertThat(quick.count()).isEqualTo(1);
        slow.drain(log::add);
        assertThat(log).containsExactly(2, 3);

        assertRefused(Reason.ALREADY_PRESENT, "\"quick\"", () -> events.receiver(String.class, "quick"));
        quick.close();
        assertRefused(Reason.ILLEGAL_STATE, "is closed", quick::poll);
        assertThat(events.receiver(Integer.class, "quick").count()).isZero();
    }

    @Test
    void aSingletonReplacesTheOthersOfItsClass() {
        events.enqueueSingle("first");
        events.enqueue(1);
        events.enqueueSingle("second");
        assertThat(events.pending(Object.class)).containsExactly(1, "second");
        assertThat(events.latest(String.class)).isEqualTo("second");
        assertThat(events.latest(Double.class)).isNull();
    }

    @Test
    void theReadySystemsActAtTheirPlaceInTheFrame() {
        events.on(Integer.class, log::add);
        world.systems().add("Send", Update.class, update -> List.of("a", 1).forEach(events::enqueue));
        world.systems().add("Early", Update.class, update -> log.add(events.pending(Object.class)));
        world.systems().add(events.clearOn(Update.class, String.class));
        world.systems().add("Late", Update.class, update -> log.add(events.pending(Object.class)));
        world.systems().add(events.flushOn(Update.class, Object.class));
        world.dispatch(new Update());
        assertThat(log).containsExactly(List.of("a", 1), List.of(1), 1);
        assertThat(world.systems().all()).hasToString("[Send, Early, ClearEvents, Late, FlushEvents]");
    }

    @Test
    void theTapSeesEveryEventHeardOrNot() {
        EventTap.of(WorldInternals.inside(world)).connect((stage, event) -> log.add(stage + " " + event));
        events.dispatch(1);
        events.enqueueSingle(2);
        events.enqueueSingle(3);
        events.flush();
        assertThat(log).containsExactly("DELIVERED 1", "ENQUEUED 2", "DROPPED 2", "ENQUEUED 3", "DELIVERED 3");
    }
}
