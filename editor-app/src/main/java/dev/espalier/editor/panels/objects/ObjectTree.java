package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.PageOrProblem;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the open rows of a tree of objects up to date, with one subscription and only while it is shown. */
final class ObjectTree {
    final WorldSession session;
    private final LatestSubscription subscription = new LatestSubscription();
    private final Map<String, String> names = new HashMap<>();
    private final Supplier<List<ObjectNode>> tops;
    private final Runnable view;
    private Map<ObjectNode, ObjectGet> reads = Map.of();
    private boolean shown;
    private boolean updating;
    private boolean stale;

    /** {@code view} runs after every change. */
    ObjectTree(WorldSession session, Supplier<List<ObjectNode>> tops, Runnable view) {
        this.session = session;
        this.tops = tops;
        this.view = view;
    }

    void setShown(boolean now) {
        shown = now;
        changed();
    }

    /** The name of an entity that a row refers to, or null if it is dead. */
    @Nullable
    String nameOf(String entity) {
        return names.get(entity);
    }

    /** Refreshing the view can cause another change, which then runs after it. */
    void changed() {
        stale = true;
        if (updating) {
            return;
        }
        updating = true;
        try {
            while (stale) {
                stale = false;
                follow();
                view.run();
            }
        } finally {
            updating = false;
        }
    }

    private void follow() {
        Map<ObjectNode, ObjectGet> wanted = new LinkedHashMap<>();
        if (shown) {
            tops.get().forEach(top -> top.collect(wanted));
        }
        if (!wanted.equals(reads)) {
            reads = wanted;
            List<ObjectNode> nodes = List.copyOf(wanted.keySet());
            subscription.restart(
                    !nodes.isEmpty(),
                    () -> session.watch(
                            new ObjectPages(List.copyOf(wanted.values())),
                            pages -> arrived(nodes, pages),
                            error -> arrived(
                                    nodes,
                                    Collections.nCopies(nodes.size(), new PageOrProblem(null, explain(error))))));
        }
    }

    static String explain(Throwable failure) {
        return UiFutures.cause(failure) instanceof RpcException refusal
                        && refusal.reason().equals("METHOD_NOT_FOUND")
                ? "The game's release of Espalier cannot show its objects."
                : EditFailures.explain(failure);
    }

    private void arrived(List<ObjectNode> nodes, List<PageOrProblem> pages) {
        names.clear();
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).show(pages.get(i));
            ObjectPage page = pages.get(i).page();
            if (page != null) {
                names.putAll(page.names());
            }
        }
        changed();
    }
}
