package dev.espalier.editor.scene.tiled.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An XML element with all of its text: spacing, quotes, comments and escapes. An XML parser would discard those. */
final class XmlSourceElement {
    private static final Pattern NAME = Pattern.compile("<([^\\s/>]++)");
    private static final Pattern ATTRIBUTE = Pattern.compile("(\\s++)([^\\s=/>]++)(\\s*+=\\s*+)(\"[^\"]*+\"|'[^']*+')");
    private static final Pattern ESCAPE = Pattern.compile("&(#x?)?(\\w++);");
    private static final Map<String, String> ENTITIES =
            Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'");

    private record Attribute(String lead, String name, String equals, String quoted) {}

    final String name;
    final List<XmlSourceElement> children = new ArrayList<>();

    /** The text between the tag before it and its own; null to have it laid out. */
    @Nullable
    String lead;

    /** The text before its end tag; null to have it laid out. */
    @Nullable
    String tail;

    @Nullable
    XmlSourceElement parent;

    /** Text that goes on a line of its own, in place of the tail. */
    @Nullable
    String indentedText;

    private final List<Attribute> attributes = new ArrayList<>();
    private String afterAttributes = "";

    /** Empty for an element that is written as one tag unless it has content. */
    private String endTag = "";

    XmlSourceElement(String name) {
        this.name = name;
    }

    /** Reads well-formed XML into a nameless element, whose one child is the root. */
    static XmlSourceElement parse(String text) {
        XmlSourceElement document = new XmlSourceElement("");
        XmlSourceElement open = document;
        Matcher name = NAME.matcher(text);
        Matcher attribute = ATTRIBUTE.matcher(text);
        int done = 0;
        for (int at = nextTag(text, 0); at >= 0; at = nextTag(text, done)) {
            String between = text.substring(done, at);
            if (text.startsWith("</", at)) {
                done = text.indexOf('>', at) + 1;
                open.tail = between;
                open.endTag = text.substring(at, done);
                open = Objects.requireNonNull(open.parent);
            } else if (name.region(at, text.length()).lookingAt()) {
                XmlSourceElement element = new XmlSourceElement(name.group(1));
                element.lead = between;
                element.parent = open;
                open.children.add(element);
                int end = name.end();
                while (attribute.region(end, text.length()).lookingAt()) {
                    element.attributes.add(new Attribute(
                            attribute.group(1), attribute.group(2), attribute.group(3), attribute.group(4)));
                    end = attribute.end();
                }
                done = text.indexOf('>', end) + 1;
                boolean closed = text.charAt(done - 2) == '/';
                element.afterAttributes = text.substring(end, done - (closed ? 2 : 1));
                open = closed ? open : element;
            } else {
                throw new IllegalArgumentException("the text is not XML at character " + at);
            }
        }
        document.tail = text.substring(done);
        return document;
    }

    /** Skips comments, character data, processing instructions and declarations. */
    private static int nextTag(String text, int from) {
        int at = text.indexOf('<', from);
        while (at >= 0 && (text.startsWith("<!", at) || text.startsWith("<?", at))) {
            int end;
            if (text.startsWith("<!--", at)) {
                end = text.indexOf("-->", at + 4);
            } else if (text.startsWith("<![CDATA[", at)) {
                end = text.indexOf("]]>", at);
            } else {
                end = text.startsWith("<?", at) ? text.indexOf("?>", at) : declarationEnd(text, at + 1);
            }
            at = end < 0 ? -1 : text.indexOf('<', end);
        }
        return at;
    }

    /** Where a declaration ends, or the first declaration inside it begins. */
    private static int declarationEnd(String text, int from) {
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '>' || c == '<') {
                return at;
            }
            if (c == '"' || c == '\'') {
                at = Math.max(at, text.indexOf(c, at + 1));
            }
        }
        return -1;
    }

    @Nullable
    String attribute(String key) {
        int at = indexOf(key);
        if (at < 0) {
            return null;
        }
        String quoted = attributes.get(at).quoted;
        return ESCAPE.matcher(quoted.substring(1, quoted.length() - 1))
                .replaceAll(it -> Matcher.quoteReplacement(
                        it.group(1) == null
                                ? ENTITIES.getOrDefault(it.group(2), it.group())
                                : Character.toString(Integer.parseInt(
                                        it.group(2), it.group(1).equals("#") ? 10 : 16))));
    }

    List<String> attributeNames() {
        return attributes.stream().map(Attribute::name).toList();
    }

    int attributeCount() {
        return attributes.size();
    }

    private int indexOf(String key) {
        for (int i = 0; i < attributes.size(); i++) {
            if (attributes.get(i).name.equals(key)) {
                return i;
            }
        }
        return -1;
    }

    /** Null removes it. A new one goes before the first that comes later in {@code order}. */
    void setAttribute(String key, @Nullable String value, List<String> order) {
        int at = indexOf(key);
        if (value == null) {
            attributes.removeIf(it -> it.name.equals(key));
        } else if (at < 0) {
            int place = placeFor(key, attributes.stream().map(Attribute::name).toList(), order);
            attributes.add(place, new Attribute(" ", key, "=", quoted(value, "\"")));
        } else if (!value.equals(attribute(key))) {
            Attribute old = attributes.get(at);
            attributes.set(at, new Attribute(old.lead, key, old.equals, quoted(value, old.quoted.substring(0, 1))));
        }
    }

    static int placeFor(String name, List<String> present, List<String> order) {
        int rank = order.indexOf(name);
        for (int i = 0; rank >= 0 && i < present.size(); i++) {
            if (order.indexOf(present.get(i)) > rank) {
                return i;
            }
        }
        return present.size();
    }

    private static String quoted(String value, String quote) {
        String text = escaped(value).replace("\n", "&#10;").replace("\t", "&#9;");
        return quote + (quote.equals("'") ? text.replace("'", "&apos;") : text) + quote;
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("\r", "&#13;");
    }

    @Nullable
    XmlSourceElement child(String tag) {
        return children.stream().filter(it -> it.name.equals(tag)).findFirst().orElse(null);
    }

    /**
     * Replaces some children, and leaves the others and the comments where they are.
     *
     * @param place where they go if there were none
     */
    void replaceChildren(Predicate<XmlSourceElement> replaced, List<XmlSourceElement> wanted, int place) {
        Set<XmlSourceElement> staying = new HashSet<>(wanted);
        staying.retainAll(new HashSet<>(children));
        List<XmlSourceElement> result = new ArrayList<>();
        Iterator<XmlSourceElement> next = wanted.iterator();
        Map<XmlSourceElement, String> comments = new HashMap<>();
        StringBuilder loose = new StringBuilder();
        int end = -1;
        for (XmlSourceElement child : children) {
            int size = result.size();
            if (!replaced.test(child)) {
                result.add(child);
            } else if (staying.contains(child)) {
                do {
                    result.add(next.next());
                } while (!staying.contains(result.get(result.size() - 1)));
            } else if (equals(child.parent) && child.lead != null) {
                loose.append(child.lead.stripTrailing());
                child.lead = null;
            }
            end = replaced.test(child) ? result.size() : end;
            if (result.size() > size && !loose.isEmpty() && result.get(size).lead != null) {
                comments.put(result.get(size), loose.toString());
                loose.setLength(0);
            }
        }
        List<XmlSourceElement> rest = new ArrayList<>();
        next.forEachRemaining(rest::add);
        result.addAll(end < 0 ? place : end, rest);
        comments.forEach((child, text) -> child.lead = text + child.lead);
        if (!loose.isEmpty()) {
            tail = loose + Objects.toString(tail, "");
        } else if (result.isEmpty() != children.isEmpty() && (tail == null || tail.isBlank())) {
            setText(null);
        }
        wanted.stream().filter(child -> !equals(child.parent)).forEach(XmlSourceElement::forgetIndentation);
        wanted.forEach(child -> child.parent = this);
        children.clear();
        children.addAll(result);
    }

    /** Takes escaped text, or null for an element that is to be one tag. */
    void setText(@Nullable String text) {
        tail = text;
        indentedText = null;
        endTag = "";
    }

    private void forgetIndentation() {
        lead = lead == null || lead.isBlank() ? null : lead;
        tail = !children.isEmpty() && tail != null && tail.isBlank() ? null : tail;
        children.forEach(XmlSourceElement::forgetIndentation);
    }

    void write(StringBuilder out, TextLayout layout) {
        boolean hasContent = !children.isEmpty() || tail != null || indentedText != null;
        String line = hasContent ? layout.lineAsLast(out) : "";
        if (!name.isEmpty()) {
            out.append('<').append(name);
            attributes.forEach(
                    it -> out.append(it.lead).append(it.name).append(it.equals).append(it.quoted));
            out.append(afterAttributes).append(hasContent ? ">" : "/>");
        }
        for (XmlSourceElement child : children) {
            child.write(out.append(child.lead != null ? child.lead : line + layout.indent()), layout);
        }
        if (indentedText != null) {
            out.append(line).append(layout.indent()).append(indentedText);
        }
        if (hasContent) {
            out.append(tail != null ? tail : line)
                    .append(endTag.isEmpty() && !name.isEmpty() ? "</" + name + ">" : endTag);
        }
    }
}
