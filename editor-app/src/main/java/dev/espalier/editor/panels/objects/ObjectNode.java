package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectChild;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSummary;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.PageOrProblem;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The view-model of one row of an {@link ObjectTree}: a place in the game, or a folder of such rows. */
final class ObjectNode {
    static final int PAGE = 50;

    final ObjectTree tree;
    final String label;

    /** Null for a folder. */
    final @Nullable ObjectAddress address;

    /** Whether the row is read even while it is closed, because no parent's page brings its value. */
    private final boolean standsAlone;

    private ObjectSummary summary;
    private List<ObjectNode> children = List.of();
    private List<ObjectNode> members = List.of();
    private String problem = "";
    private boolean open;
    private int first;

    ObjectNode(ObjectTree tree, String label, @Nullable ObjectAddress address, String caption, boolean standsAlone) {
        this.tree = tree;
        this.label = label;
        this.address = address;
        this.standsAlone = standsAlone;
        summary = captioned(caption, address == null ? 0 : 1);
    }

    static ObjectNode folder(ObjectTree tree, String label) {
        return new ObjectNode(tree, label, null, "", false);
    }

    private static ObjectSummary captioned(String caption, int total) {
        return new ObjectSummary(
                "", Value.struct().put(ValueTrees.OPAQUE, caption).build(), total, false, null);
    }

    /** Such as {@code CameraSystem camera.position}. */
    static String titleOf(ObjectAddress address) {
        String root = address.root();
        String name = root.startsWith(ObjectMessages.STATIC) ? shortName(root) : root.substring(root.indexOf(':') + 1);
        return address.path().isRoot() ? name : name + " " + address.path();
    }

    static String shortName(String type) {
        return type.substring(Math.max(type.lastIndexOf('.'), type.indexOf(':')) + 1);
    }

    ObjectSummary summary() {
        return summary;
    }

    /** Why the place could not be read, or the empty string. */
    String problem() {
        return problem;
    }

    /** The rows of the present page. */
    List<ObjectNode> children() {
        return address == null ? members.subList(first, Math.min(members.size(), first + PAGE)) : children;
    }

    int first() {
        return first;
    }

    boolean isOpen() {
        return open;
    }

    void setOpen(boolean now) {
        open = now;
        tree.changed();
    }

    void turnTo(int position) {
        first = pageOf(position);
        tree.changed();
    }

    private int pageOf(int position) {
        return Math.max(0, Math.min(position, summary.total() - 1)) / PAGE * PAGE;
    }

    /** Fills a folder. A row that it has already stays as it is. */
    void setMembers(List<ObjectNode> rows, String caption) {
        Map<@Nullable ObjectAddress, ObjectNode> old = new HashMap<>();
        members.forEach(member -> old.put(member.address, member));
        members = rows.stream().map(row -> old.getOrDefault(row.address, row)).toList();
        summary = captioned(caption, members.size());
        turnTo(first);
    }

    /** Adds the reads that this row and the open ones below it need. */
    void collect(Map<ObjectNode, ObjectGet> reads) {
        if (address != null && (open || standsAlone)) {
            reads.put(this, new ObjectGet(address.root(), address.path(), open ? first : 0, open ? PAGE : 0));
        }
        if (open) {
            children().forEach(child -> child.collect(reads));
        }
    }

    void show(PageOrProblem read) {
        ObjectPage page = read.page();
        problem = read.problem();
        if (page == null) {
            summary = captioned("not there now", 1);
            children = List.of();
            return;
        }
        summary = page.summary();
        first = pageOf(first);
        if (open) {
            Map<String, ObjectNode> old = new HashMap<>();
            children.forEach(child -> old.put(child.label, child));
            children = page.children().stream()
                    .map(child -> childFor(child, old.remove(child.name())))
                    .toList();
        }
    }

    private ObjectNode childFor(ObjectChild child, @Nullable ObjectNode known) {
        ObjectNode node = known != null
                ? known
                : new ObjectNode(
                        tree,
                        child.name(),
                        new ObjectAddress(Objects.requireNonNull(address).root(), child.path()),
                        "",
                        false);
        node.summary = child.summary();
        node.open &= child.summary().total() > 0 || !child.summary().value().isNull();
        return node;
    }

    /** Shows an accepted edit at once, before the next reading arrives. */
    void wrote(Value value) {
        summary = new ObjectSummary(summary.type(), value, summary.total(), summary.writable(), summary.form());
        tree.changed();
    }
}
