package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Components of each sort, for the world's tests. */
public final class Parts {
    private Parts() {}

    public static final class Position {
        public float x;
        public float y;

        public Position(float x, float y) {
            this.x = x;
            this.y = y;
        }
    }

    public static final class Health {
        public int hp = 100;
    }

    public record Velocity(float dx, float dy) {}

    public record Follow(Entity target) {}

    public static final class Squad {
        public List<Entity> members = new ArrayList<>();
        public Object banner;
    }

    public record Frozen() {}

    public static final class Hidden {}

    public enum Mood {
        CALM,
        ANGRY {}
    }

    public static void assertRefused(Reason reason, String text, ThrowingCallable call) {
        assertThatExceptionOfType(EcsException.class)
                .isThrownBy(call)
                .withMessageContaining(text)
                .satisfies(e -> Assertions.assertThat(e.reason()).isEqualTo(reason));
    }
}
