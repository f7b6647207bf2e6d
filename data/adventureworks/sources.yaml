# Microsoft's files: each one's git blob id, which checks a download, and its columns in order.
# A column is text unless a type follows its name. One marked `skip` is not loaded.
address: https://raw.githubusercontent.com/microsoft/sql-server-samples/481085dc95720244a359f1311afd6003e0bcc09c/samples/databases/adventure-works/oltp-install-script
files:
  Address:
    blob: "79b1775ddf60d8d6fd6a3f37d04d2c42c3e074c7"
    columns: [AddressID integer, AddressLine1 skip, AddressLine2 skip, City, StateProvinceID integer, PostalCode,
              SpatialLocation skip, rowguid skip, ModifiedDate skip]
  Customer:
    blob: "86647686ac7924d04d1c7a2e2e379be68caa9c33"
    columns: [CustomerID integer, PersonID integer, StoreID integer, TerritoryID integer, AccountNumber, rowguid skip,
              ModifiedDate skip]
  Person:
    blob: "8e7e107487aa3fab3f0b0af55e1230ccc33558d6"
    piped: true
    columns: [BusinessEntityID integer, PersonType, NameStyle skip, Title, FirstName, MiddleName, LastName, Suffix,
              EmailPromotion integer, AdditionalContactInfo skip, Demographics skip, rowguid skip, ModifiedDate skip]
  Product:
    blob: "017cfccb850b98ed114bd3f78f48ad36f9a3f697"
    columns: [ProductID integer, Name, ProductNumber, MakeFlag integer, FinishedGoodsFlag integer, Color,
              SafetyStockLevel integer, ReorderPoint integer, StandardCost double, ListPrice double, Size,
              SizeUnitMeasureCode, WeightUnitMeasureCode, Weight double, DaysToManufacture integer, ProductLine,
              Class, Style, ProductSubcategoryID integer, ProductModelID integer, SellStartDate timestamp,
              SellEndDate timestamp, DiscontinuedDate timestamp, rowguid skip, ModifiedDate skip]
  ProductCategory:
    blob: "189ad0c423c60872cc9e36717783b2db9fde71e4"
    columns: [ProductCategoryID integer, Name, rowguid skip, ModifiedDate skip]
  ProductCostHistory:
    blob: "47628da6c888c5c4a175ccab6f3e38738dc4ea3c"
    columns: [ProductID integer, StartDate timestamp, EndDate timestamp, StandardCost double, ModifiedDate skip]
  ProductSubcategory:
    blob: "523c4e90e0b5009163d93d8d7e1f871269c842e7"
    columns: [ProductSubcategoryID integer, ProductCategoryID integer, Name, rowguid skip, ModifiedDate skip]
  PurchaseOrderDetail:
    blob: "3d32f787ad0c54b5378cf580b332a020a3a4bf6a"
    columns: [PurchaseOrderID integer, PurchaseOrderDetailID integer, DueDate timestamp, OrderQty integer,
              ProductID integer, UnitPrice double, LineTotal double, ReceivedQty double, RejectedQty double,
              StockedQty double, ModifiedDate skip]
  PurchaseOrderHeader:
    blob: "f2948ad687ef3b180cbd95f1f25be48152efffa2"
    columns: [PurchaseOrderID integer, RevisionNumber skip, Status integer, EmployeeID integer, VendorID integer,
              ShipMethodID integer, OrderDate timestamp, ShipDate timestamp, SubTotal double, TaxAmt double,
              Freight double, TotalDue double, ModifiedDate skip]
  SalesOrderDetail:
    blob: "4a67c5d68652b231227dfcb39247e42ae15cad07"
    columns: [SalesOrderID integer, SalesOrderDetailID integer, CarrierTrackingNumber skip, OrderQty integer,
              ProductID integer, SpecialOfferID integer, UnitPrice double, UnitPriceDiscount double, LineTotal double,
              rowguid skip, ModifiedDate skip]
  SalesOrderHeader:
    blob: "fff8408494acb213ec98842dceed56ff4363e669"
    columns: [SalesOrderID integer, RevisionNumber skip, OrderDate timestamp, DueDate timestamp, ShipDate timestamp,
              Status integer, OnlineOrderFlag integer, SalesOrderNumber, PurchaseOrderNumber, AccountNumber,
              CustomerID integer, SalesPersonID integer, TerritoryID integer, BillToAddressID integer,
              ShipToAddressID integer, ShipMethodID integer, CreditCardID skip, CreditCardApprovalCode skip,
              CurrencyRateID skip, SubTotal double, TaxAmt double, Freight double, TotalDue double, Comment skip,
              rowguid skip, ModifiedDate skip]
  SalesOrderHeaderSalesReason:
    blob: "3899a9223eaa2997bfe9aa42230366b7386f93ca"
    columns: [SalesOrderID integer, SalesReasonID integer, ModifiedDate skip]
  SalesPerson:
    blob: "fa8663bc4448c86afd679801c38f24c510e9a0b9"
    columns: [BusinessEntityID integer, TerritoryID integer, SalesQuota double, Bonus double, CommissionPct double,
              SalesYTD double, SalesLastYear double, rowguid skip, ModifiedDate skip]
  SalesReason:
    blob: "e2492926428c608bc4c0f9abf0d69bcc4fcff724"
    columns: [SalesReasonID integer, Name, ReasonType, ModifiedDate skip]
  SalesTerritory:
    blob: "0fe5565ca77c36ba4d00ab30afebaef14e54271c"
    columns: [TerritoryID integer, Name, CountryRegionCode, Group, SalesYTD double, SalesLastYear double,
              CostYTD double, CostLastYear double, rowguid skip, ModifiedDate skip]
  ScrapReason:
    blob: "eb11acff8857248c1d9f025a39f29a4775a7ce11"
    columns: [ScrapReasonID integer, Name, ModifiedDate skip]
  ShipMethod:
    blob: "62a9547444c281a56664fa1d5f7a0e6c97d1d732"
    columns: [ShipMethodID integer, Name, ShipBase double, ShipRate double, rowguid skip, ModifiedDate skip]
  SpecialOffer:
    blob: "c725ced2c2fb6202de4001e3a8e0147bc509f16e"
    columns: [SpecialOfferID integer, Description, DiscountPct double, Type, Category, StartDate timestamp,
              EndDate timestamp, MinQty integer, MaxQty integer, rowguid skip, ModifiedDate skip]
  StateProvince:
    blob: "918e1b07357a966de23528f93811f23337946210"
    columns: [StateProvinceID integer, StateProvinceCode, CountryRegionCode, IsOnlyStateProvinceFlag integer, Name,
              TerritoryID integer, rowguid skip, ModifiedDate skip]
  Store:
    blob: "34d4d46d1b8232a730c7f409346d0a4ddab99036"
    piped: true
    columns: [BusinessEntityID integer, Name, SalesPersonID integer, Demographics skip, rowguid skip,
              ModifiedDate skip]
  Vendor:
    blob: "feecfdf9f80e2a5b06261ba8a84db431459f3609"
    columns: [BusinessEntityID integer, AccountNumber, Name, CreditRating integer, PreferredVendorStatus integer,
              ActiveFlag integer, PurchasingWebServiceURL skip, ModifiedDate skip]
  WorkOrder:
    blob: "dfe1f65af0f8e82eacd257084e4bc1512d9e121f"
    columns: [WorkOrderID integer, ProductID integer, OrderQty integer, StockedQty double, ScrappedQty integer,
              StartDate timestamp, EndDate timestamp, DueDate timestamp, ScrapReasonID integer, ModifiedDate skip]
