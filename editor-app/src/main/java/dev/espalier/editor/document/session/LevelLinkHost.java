package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Gives a tab's panels access to the other levels of its project. For the UI thread. */
public interface LevelLinkHost {
    /** A link in this tab's world. Its source is the URI of the file that it is relative to, or null for the tab's own. */
    record WrittenLink(@Nullable String source, LinkTarget target) {}

    /** Where a link leads. {@code problem} says why it leads nowhere, and is otherwise empty. */
    record Destination(String level, String entity, String problem) {
        public String title() {
            return level + " › " + entity;
        }
    }

    /** An entity of another level. It is {@code alike} if it has the component that the link is for. */
    record Candidate(String level, String name, boolean alike, Value link) {}

    /** Entities that were cut from a level, to which links may lead. */
    interface CutEntities {}

    /** Looks links up as their levels are now. */
    CompletableFuture<List<Destination>> check(List<WrittenLink> links);

    /** The last that is known of a link. For a new one it is null, until {@link #changes} says otherwise. */
    @Nullable
    Destination describe(WrittenLink link);

    /** Changes whenever {@link #describe} would give another answer. */
    ObservableValue<Number> changes();

    /** The entities of other levels in whose name, or whose level's name, each word of the text occurs; alike ones first. */
    CompletableFuture<List<Candidate>> search(@Nullable String source, String component, String text);

    /** Lets a click in another level's tab answer this tab's pending pick, and then returns to this tab. */
    void alsoPickElsewhere(@Nullable String source, Consumer<Value> picked);

    /** Opens the level and selects the entity. It reports its own failure. */
    void follow(WrittenLink link);

    /** Notes where subtrees are, before they are cut. Empty if no link can lead to them. */
    CompletableFuture<Optional<CutEntities>> beforeCut(List<String> entities);

    /** Pastes what was cut, and in the same step makes the links to it lead here. */
    CompletableFuture<GraftResult> paste(CutEntities cut, WorldGraft graft);

    /** Runs a step that may give entities other ids, and then updates the links to them in a second step. */
    CompletableFuture<?> keepingLinks(Supplier<CompletableFuture<?>> step);
}
