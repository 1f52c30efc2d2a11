package dev.espalier.editor.app;

import dev.espalier.editor.assets.actions.Library;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.files.Autosaver;
import dev.espalier.editor.files.Closer;
import dev.espalier.editor.files.Grafter;
import dev.espalier.editor.files.Opener;
import dev.espalier.editor.files.ProjectFollower;
import dev.espalier.editor.files.Prompts;
import dev.espalier.editor.files.Reloader;
import dev.espalier.editor.files.Saver;
import dev.espalier.editor.live.LiveWorlds;
import dev.espalier.editor.live.SampleRunner;
import dev.espalier.editor.play.Keeper;
import dev.espalier.editor.play.LiveSync;
import dev.espalier.editor.play.Player;
import dev.espalier.editor.project.Projects;
import dev.espalier.editor.settings.Settings;
import dev.espalier.inspector.internal.discovery.Home;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Creates and connects the services that one window uses. */
final class Services {
    final Workspace workspace = new Workspace();
    final Projects projects = new Projects();
    final Prompts prompts;
    final Feedback feedback;
    final Settings settings;
    final Opener opener;
    final Saver saver;
    final Grafter grafter;
    final Closer closer;
    final LiveWorlds worlds;
    final SampleRunner samples;
    final Player player;
    final Keeper keeper;
    final Autosaver autosaver;
    final Library library;
    private final Reloader reloader;
    private final ProjectFollower follower;

    Services(Settings settings, Prompts prompts, Feedback feedback) {
        this.settings = settings;
        this.feedback = feedback;
        this.prompts = prompts;
        feedback.onQuestion((heading, detail) ->
                prompts.ask(new Prompts.Question(heading, detail, "Go Ahead", null)) == Prompts.Answer.YES);
        opener = new Opener(workspace, prompts, feedback, settings, projects);
        saver = new Saver(workspace, prompts, feedback, settings);
        grafter = new Grafter(prompts, feedback, settings);
        closer = new Closer(workspace, prompts, feedback, saver);
        worlds = new LiveWorlds(workspace, feedback);
        samples = new SampleRunner(worlds, feedback);
        player = new Player(workspace, worlds, prompts, feedback, Home.directory());
        keeper = new Keeper(workspace, opener, saver);
        autosaver = new Autosaver(workspace, prompts, feedback, projects, Home.directory());
        reloader = new Reloader(workspace, prompts, feedback, projects);
        follower = new ProjectFollower(workspace, feedback, projects);
        library = new Library(workspace, prompts, feedback, opener);
        saver.onSaved(new LiveSync(workspace, feedback)::saved);
        workspace.onMoved(move -> settings.recent()
                .setAll(settings.recent().stream().map(move::follow).distinct().toList()));
    }

    /** Completes, on another thread, when the game that Play started is gone and the disk is up to date. */
    CompletableFuture<?> close() {
        reloader.close();
        follower.close();
        library.close();
        List.copyOf(feedback.running()).forEach(task -> task.cancel());
        worlds.close();
        workspace.active().set(Optional.empty());
        List.copyOf(workspace.documents()).forEach(workspace::discard);
        samples.close();
        return CompletableFuture.allOf(player.stop(), autosaver.close());
    }
}
