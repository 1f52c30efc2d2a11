package dev.espalier.inspector.internal.engines.common;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"UnusedVariable", "StaticAssignmentInConstructor"}) // Only their code is read.
class ConstructorScanTest {
    enum Mode {
        IDLE
    }

    static class Base {
        int hp;

        Base() {
            reset();
        }

        void reset() {
            hp = 3;
        }
    }

    static final class Plain extends Base implements Component {
        static final ComponentMapper<Plain> MAPPER = ComponentMapper.getFor(Plain.class);
        final Vector2 scale = new Vector2(1, 1).scl(2);
        final Color tint = Color.WHITE.cpy();
        final Array<String> items = Array.with("a");
        final List<Base> parts = new ArrayList<>(List.of(new Base()));
        final Mode mode = Mode.IDLE;
        final Runnable onHit = () -> {};
    }

    static final class Counted {
        static int next;
        final int id = next++;
    }

    static final class Registered extends Base {
        static final List<Base> ALL = new ArrayList<>();

        @Override
        void reset() {
            ALL.add(this);
        }
    }

    static final class CountedElsewhere {
        static final Base TOTAL = new Base();
        final int id = TOTAL.hp++;
    }

    static final class Textured {
        final Texture texture = new Texture("hero.png");
    }

    static final class TexturedOnce {
        static final Texture TEXTURE = new Texture("hero.png");
    }

    static final class Chancy {
        final float phase = MathUtils.random();
    }

    record Needy(int size) {}

    @Test
    void aConstructorThatOnlyFillsItsObjectMayBeRun() {
        assertThat(List.of(Plain.class, Base.class, Vector2.class)).allMatch(ConstructorScan::isHarmless);
    }

    @Test
    void oneThatTouchesAnythingElseMayNot() {
        assertThat(List.of(
                        Counted.class,
                        Registered.class,
                        CountedElsewhere.class,
                        Textured.class,
                        TexturedOnce.class,
                        Chancy.class,
                        Needy.class))
                .noneMatch(ConstructorScan::isHarmless);
    }
}
