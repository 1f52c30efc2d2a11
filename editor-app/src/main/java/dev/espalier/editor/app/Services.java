package dev.espalier.editor.app;

import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.files.Closer;
import dev.espalier.editor.files.Grafter;
import dev.espalier.editor.files.Opener;
import dev.espalier.editor.files.Prompts;
import dev.espalier.editor.files.Saver;
import dev.espalier.editor.live.LiveWorlds;
import dev.espalier.editor.live.SampleRunner;
import dev.espalier.editor.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Everything behind one window, wired together. */
final class Services {
    final Workspace workspace = new Workspace();
    final Feedback feedback;
    final Settings settings;
    final Opener opener;
    final Saver saver;
    final Grafter grafter;
    final Closer closer;
    final LiveWorlds worlds;
    final SampleRunner samples;

    Services(Settings settings, Prompts prompts, Feedback feedback) {
        this.settings = settings;
        this.feedback = feedback;
        opener = new Opener(workspace, prompts, feedback, settings);
        saver = new Saver(workspace, prompts, feedback, settings);
        grafter = new Grafter(prompts, feedback, settings);
        closer = new Closer(workspace, prompts, feedback, saver);
        worlds = new LiveWorlds(workspace, feedback);
        samples = new SampleRunner(worlds, feedback);
    }

    void close() {
        List.copyOf(feedback.running()).forEach(task -> task.cancel());
        worlds.close();
        workspace.active().set(Optional.empty());
        List.copyOf(workspace.documents()).forEach(workspace::discard);
        samples.close();
    }
}
