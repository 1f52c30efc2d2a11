package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputProcessor;
import dev.espalier.inspector.internal.gdx.pause.FrozenPicture;
import dev.espalier.inspector.internal.gdx.pause.PausedInput;
import dev.espalier.inspector.internal.gdx.pause.PausedStages;
import dev.espalier.inspector.internal.gdx.pause.PictureCompleter;

/** One of the game's windows, with the pictures and the input that a pause keeps for it. */
final class Lwjgl3WindowState {
    final Object window;
    final ApplicationListener game;
    final Graphics graphics;
    final Input input;
    final FrozenPicture picture = new FrozenPicture();
    /** For the frames of a paused ECS world, and for the stages alone in a pause of the application. */
    final PictureCompleter ecsFrames = new PictureCompleter();

    final PictureCompleter stageFrames = new PictureCompleter();
    final PausedStages pausedStages = new PausedStages();
    final PausedInput pausedInput = new PausedInput();
    boolean rendered;

    /** How often the game has drawn it. */
    long renders;

    Lwjgl3WindowState(Object window, Lwjgl3Access backend) {
        this.window = window;
        game = backend.listenerOf(window);
        graphics = backend.graphicsOf(window);
        input = backend.inputOf(window);
    }

    void releasePictures() {
        picture.release();
        ecsFrames.release();
        stageFrames.release();
    }

    /** Follows whether an ECS world is paused, whose frames then need completing. After a frame has ended. */
    void followEcsPause(boolean frozen) {
        if (!frozen) {
            ecsFrames.release();
        } else if (!ecsFrames.isStarted()) {
            ecsFrames.start(graphics);
        }
    }

    /** Takes the waiting input events, and keeps them from the game. */
    void holdInput(Lwjgl3Access backend) {
        InputProcessor processor = input.getInputProcessor();
        input.setInputProcessor(pausedInput);
        backend.update(input);
        input.setInputProcessor(processor);
    }

    void deliverHeldInput() {
        pausedInput.deliver(input.getInputProcessor());
    }
}
