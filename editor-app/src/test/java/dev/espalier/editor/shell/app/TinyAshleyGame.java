package dev.espalier.editor.shell.app;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.scenes.scene2d.Actor;
import java.io.IOException;

/** Starts in a menu. Each byte of input starts a new screen with that many entities, and 0 one with a picture and a widget. */
public final class TinyAshleyGame {
    public static final class HealthComponent implements Component {
        public int hp = 10;

        int heal() {
            return ++hp;
        }
    }

    public static final class Look implements Component {
        public final TextureAtlas atlas;

        Look(TextureAtlas atlas) {
            this.atlas = atlas;
        }
    }

    public static final class Widget implements Component {
        public final transient Actor actor = new Actor();
    }

    static final class MoveSystem extends EntitySystem {}

    private TinyAshleyGame() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Engine engine = null;
        System.out.println();
        while (ProcessHandle.current()
                .parent()
                .filter(parent -> parent.pid() == Long.parseLong(args[0]))
                .isPresent()) {
            if (System.in.available() > 0) {
                engine = new Engine();
                engine.addSystem(new MoveSystem());
                for (int left = System.in.read(); left > 0; left--) {
                    engine.addEntity(new Entity().add(new HealthComponent()));
                }
                if (engine.getEntities().size() == 0) {
                    engine.addEntity(new Entity().add(new Look(new TextureAtlas())));
                    engine.addEntity(new Entity().add(new Widget()));
                }
            }
            if (engine != null) {
                engine.update(0.01f);
            }
            Thread.sleep(10);
        }
    }
}
