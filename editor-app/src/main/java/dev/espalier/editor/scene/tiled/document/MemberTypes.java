package dev.espalier.editor.scene.tiled.document;

import org.jspecify.annotations.Nullable;

/** What a Tiled project declares of its classes' members, whose types a JSON map does not store. */
@FunctionalInterface
public interface MemberTypes {
    /** {@code className} is empty unless the member's type is a class or an enum. */
    record Member(String type, String className) {}

    /** Null if the class or the member is not declared. */
    @Nullable
    Member of(String className, String member);
}
