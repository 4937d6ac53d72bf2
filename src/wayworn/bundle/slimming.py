"""Takes out of Flet's source what the app pays for and never uses.

Its debug logging runs for every property of every control on every tap, and its docstrings are
most of its size.
"""

import ast


def _is_debug_call(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=owner), attr="debug")):
            return "log" in owner
    return False


class _Slimmer(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if isinstance(node.value, ast.Constant):
            # A dataclass with no docstring at all makes one from its signature, slowly.
            return ast.Expr(ast.Constant("."))
        return ast.Pass() if _is_debug_call(node.value) else node


def slim(source: bytes) -> bytes:
    return ast.unparse(_Slimmer().visit(ast.parse(source))).encode()
