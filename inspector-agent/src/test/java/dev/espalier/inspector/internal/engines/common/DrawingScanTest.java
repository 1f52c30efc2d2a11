package dev.espalier.inspector.internal.engines.common;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Stage;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawingScanTest {
    static class Sky extends EntitySystem {
        Batch batch;
        Sprite sun = new Sprite();
        Entity cloud;

        @Override
        public void update(float delta) {
            batch.begin();
            batch.draw(sun, sun.getX(), Math.max(0, sun.getY()));
            batch.end();
        }
    }

    static final class Scenery extends EntitySystem {
        Stage stage;
        Actor hills = newHills();

        private Actor newHills() {
            return new Actor();
        }

        @Override
        public void update(float delta) {
            stage.addActor(hills);
        }
    }

    static final class Spawning extends EntitySystem {
        Stage stage;

        @Override
        public void update(float delta) {
            stage.addActor(new Actor());
        }
    }

    static final class Moving extends Sky {
        @Override
        public void update(float delta) {
            sun.translateX(1);
        }
    }

    static final class Counting extends Sky {
        int frames;

        @Override
        public void update(float delta) {
            count();
        }

        private void count() {
            frames++;
        }
    }

    static final class Removing extends Sky {
        @Override
        public void update(float delta) {
            getEngine().removeEntity(cloud);
        }
    }

    static final class Idle extends EntitySystem {}

    @Test
    void onlyASystemThatDrawsAndChangesNothingCounts() {
        assertThat(Stream.of(DrawingScanTest.class.getDeclaredClasses()).filter(DrawingScan::onlyDraws))
                .containsExactlyInAnyOrder(Sky.class, Scenery.class);
    }
}
