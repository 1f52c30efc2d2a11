package dev.espalier.editor.panels.timeline;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import java.nio.file.Path;

/** Saves a recording as the Timeline does, without the system's file chooser. */
public final class RecordingTestFiles {
    private RecordingTestFiles() {}

    public static void save(ClientSession game, Path file) {
        TimelineModel model = Fx.get(() -> new TimelineModel(game, new GameRecordingSource(game)));
        Fx.await(() -> model.save(file));
        Fx.run(model::close);
    }
}
