"""import-linter checks the layers. Cycles within one are checked here, typing imports included."""

import graphlib

import grimp


def test_no_module_imports_itself_by_any_way():
    graph = grimp.build_graph("qviz", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)
