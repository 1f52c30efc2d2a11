package dev.espalier.editor.shell.app;

import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.AutosaveService;
import dev.espalier.editor.document.files.DocumentCloser;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.files.DocumentReloader;
import dev.espalier.editor.document.files.DocumentSaver;
import dev.espalier.editor.document.files.GraftFileAction;
import dev.espalier.editor.document.files.LdtkLevelsImport;
import dev.espalier.editor.document.files.ProjectWatcher;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.game.attach.LiveWorldConnector;
import dev.espalier.editor.game.attach.SampleRunner;
import dev.espalier.editor.game.play.KeepChangesAction;
import dev.espalier.editor.game.play.LiveMapService;
import dev.espalier.editor.game.play.PlayController;
import dev.espalier.editor.game.play.SavedSceneSync;
import dev.espalier.editor.game.tweaks.TweakService;
import dev.espalier.editor.panels.assets.actions.AssetService;
import dev.espalier.editor.panels.levels.LevelService;
import dev.espalier.editor.panels.links.LevelLinkService;
import dev.espalier.editor.panels.search.ProjectSearchModel;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Creates and connects the services that one window uses. */
final class WindowServices {
    final Workspace workspace = new Workspace();
    final UserPrompts prompts;
    final UserFeedback feedback;
    final EditorSettings settings;
    final DocumentOpener opener;
    final DocumentSaver saver;
    final GraftFileAction grafter;
    final DocumentCloser closer;
    final LiveWorldConnector worlds;
    final SampleRunner samples;
    final PlayController player;
    final LiveMapService maps;
    final KeepChangesAction keepChanges;
    final TweakService tweaks;
    final AutosaveService autosaver;
    final AssetService library;
    final TilesetService tilesets;
    final LevelService levels;
    final LevelLinkService links;
    final ProjectSearchModel projectSearch;

    WindowServices(EditorSettings settings, UserPrompts prompts, UserFeedback feedback) {
        this.settings = settings;
        this.feedback = feedback;
        this.prompts = prompts;
        feedback.onQuestion((heading, detail) ->
                prompts.ask(new UserPrompts.Question(heading, detail, "Go Ahead", null)) == UserPrompts.Answer.YES);
        opener = new DocumentOpener(workspace, prompts, feedback, settings);
        saver = new DocumentSaver(workspace, prompts, feedback, settings);
        grafter = new GraftFileAction(prompts, feedback, settings);
        closer = new DocumentCloser(workspace, prompts, feedback, saver);
        worlds = new LiveWorldConnector(workspace, feedback);
        samples = new SampleRunner(worlds, feedback);
        player = new PlayController(workspace, worlds, prompts, feedback, EspalierHome.directory());
        maps = new LiveMapService(workspace, opener, feedback);
        keepChanges = new KeepChangesAction(workspace, opener, saver, maps);
        tweaks = new TweakService(workspace, feedback, EspalierHome.directory());
        autosaver = new AutosaveService(workspace, prompts, feedback, EspalierHome.directory());
        DocumentReloader.install(workspace, prompts, feedback);
        ProjectWatcher.install(workspace, feedback);
        library = new AssetService(workspace, prompts, feedback, opener);
        levels = new LevelService(workspace, opener);
        tilesets = new TilesetService(workspace, opener);
        links = new LevelLinkService(workspace, opener);
        projectSearch = new ProjectSearchModel(links);
        saver.onSaved(new SavedSceneSync(workspace, feedback)::saved);
        saver.onSaved(maps::saved);
        workspace.onMoved(move -> settings.recent()
                .setAll(settings.recent().stream().map(move::follow).distinct().toList()));
    }

    LdtkLevelsImport ldtkImport() {
        return new LdtkLevelsImport(workspace, prompts, feedback, opener);
    }

    /** Completes, on another thread, when the game that Play started is gone and the disk is up to date. */
    CompletableFuture<?> close() {
        List.copyOf(feedback.running()).forEach(task -> task.cancel());
        worlds.close();
        workspace.active().set(Optional.empty());
        List.copyOf(workspace.documents()).forEach(workspace::discard);
        samples.close();
        return CompletableFuture.allOf(player.stop(), autosaver.close());
    }
}
