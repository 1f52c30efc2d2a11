package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Components of each sort, for the world's tests. */
final class Parts {
    private Parts() {}

    static final class Position {
        float x;
        float y;

        Position(float x, float y) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Health {
        int hp = 100;
    }

    record Velocity(float dx, float dy) {}

    record Follow(Entity target) {}

    static final class Squad {
        List<Entity> members = new ArrayList<>();
        Object banner;
    }

    record Frozen() {}

    static final class Hidden {}

    enum Mood {
        CALM,
        ANGRY {}
    }

    static void assertRefused(Reason reason, String text, ThrowingCallable call) {
        assertThatExceptionOfType(EcsException.class)
                .isThrownBy(call)
                .withMessageContaining(text)
                .satisfies(e -> Assertions.assertThat(e.reason()).isEqualTo(reason));
    }
}
