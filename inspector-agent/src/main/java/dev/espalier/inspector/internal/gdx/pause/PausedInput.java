package dev.espalier.inspector.internal.gdx.pause;

import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a window's input events while the game is paused. It keeps only what the game needs to know which keys and
 * buttons are down afterwards: a press and its release cancel out.
 */
public final class PausedInput extends InputAdapter {
    private record Control(boolean isKey, int code) {}

    private final Map<Control, Consumer<InputProcessor>> changes = new LinkedHashMap<>();

    @Override
    public boolean keyDown(int key) {
        return toggle(new Control(true, key), game -> game.keyDown(key));
    }

    @Override
    public boolean keyUp(int key) {
        return toggle(new Control(true, key), game -> game.keyUp(key));
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return toggle(new Control(false, button), game -> game.touchDown(x, y, pointer, button));
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        return toggle(new Control(false, button), game -> game.touchUp(x, y, pointer, button));
    }

    private boolean toggle(Control control, Consumer<InputProcessor> event) {
        if (changes.remove(control) == null) {
            changes.put(control, event);
        }
        return true;
    }

    /** Tells the game what has changed. What it throws passes through. */
    public void deliver(@Nullable InputProcessor game) {
        if (!changes.isEmpty()) {
            List<Consumer<InputProcessor>> events = List.copyOf(changes.values());
            changes.clear();
            if (game != null) {
                events.forEach(event -> event.accept(game));
            }
        }
    }
}
