tpcc: {warehouses: 1}
backends: [{name: a, url: 'jdbc:h2:mem:a'}]
