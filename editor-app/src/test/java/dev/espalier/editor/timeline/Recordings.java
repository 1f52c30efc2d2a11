package dev.espalier.editor.timeline;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import java.nio.file.Path;

/** Saves a recording as the Timeline does, without the system's file chooser. */
public final class Recordings {
    private Recordings() {}

    public static void save(ClientSession game, Path file) {
        TimelineModel model = Fx.get(() -> new TimelineModel(game, new GameReel(game)));
        Fx.await(() -> model.save(file));
        Fx.run(model::close);
    }
}
